/* The distance from 1 to n in a connected graph. WRONG keeps the first that it finds. */
#include <stdio.h>

int weight[101][101], distance[101], done[101];

int main(void) {
    int n, m, u, v, w;
    scanf("%d %d", &n, &m);
    while (m-- && scanf("%d %d %d", &u, &v, &w)) weight[u][v] = weight[v][u] = w;
    for (u = 1; u;) {
        done[u] = 1;
        for (v = 2; v <= n; v++) {
            int through = distance[u] + weight[u][v];
            if (weight[u][v] && (!distance[v] || (!WRONG && through < distance[v]))) distance[v] = through;
        }
        for (u = 0, v = 2; v <= n; v++)
            if (!done[v] && distance[v] && (!u || distance[v] < distance[u])) u = v;
    }
    printf("%d\n", distance[n]);
}
