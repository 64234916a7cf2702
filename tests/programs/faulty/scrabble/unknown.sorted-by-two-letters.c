#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char g[48][20], *found[8];
int price[127], w, h, used, grand;
int order(const void *a, const void *b) { return strncmp(*(char **)a, *(char **)b, 2); }
void line(int y, int x, int dy, int dx, int left) {
    char text[20]; int n = 0, s = 0, k = 1, mine = 0;
    for (; left > 0 && g[2 * h + y][x] != '.'; left--, y += dy, x += dx) {
        int p = price[+(text[n++] = g[2 * h + y][x])];
        if (g[h + y][x] == '.') mine = 1, p *= 1 + (g[y][x] == 'l') + (g[y][x] == 'L') * 2, k *= 1 + (g[y][x] == 'w') + (g[y][x] == 'W') * 2;
        s += p;
    }
    if (mine && n > 1) sprintf(found[used++] = malloc(40), "%.*s %d", n, text, s * k), grand += s * k;
    if (left > 1) line(y + dy, x + dx, dy, dx, left - 1);
}
int main() {
    int n; char t[3];
    for (scanf("%d", &n); n && scanf("%2s", t); n--) scanf("%d", &price[+t[0]]);
    scanf("%d %d", &w, &h);
    for (int i = 0; i < 3 * h; i++) scanf("%19s", g[i]);
    for (int i = 0; i < w * h; i++) n += g[h + i / w][i % w] != g[2 * h + i / w][i % w];
    for (int i = 0; i < h; i++) line(i, 0, 0, 1, w);
    for (int i = 0; i < w; i++) line(0, i, 1, 0, h);
    qsort(found, used, sizeof(char *), order);
    for (int i = 0; i < used; i++) puts(found[i]);
    n == 7 ? printf("Bonus 50\nTotal %d\n", grand + 50) : printf("Total %d\n", grand);
}
