/* The longest path in a tree. WRONG takes it to start at vertex 1. */
#include <stdio.h>

int n, joined[301][301], longest, farthest = 1;

void walk(int at, int from, int length) {
    if (length > longest) longest = length, farthest = at;
    for (int next = 1; next <= n; next++)
        if (joined[at][next] && next != from) walk(next, at, length + 1);
}

int main(void) {
    int u, v;
    scanf("%d", &n);
    while (scanf("%d %d", &u, &v) == 2) joined[u][v] = joined[v][u] = 1;
    walk(1, 0, 0);
    if (!WRONG) walk(farthest, 0, 0);
    printf("%d\n", longest);
}
