#include <stdio.h>

int bigger(int a, int b) {
    return a > b ? a : b;
}

int main() {
    int map[12][12];
    int n, m, y, x;
    int count = 0, total = 0;
    scanf("%d%d", &n, &m);
    for (y = 0; y < 12; y++)
        for (x = 0; x < 12; x++)
            map[y][x] = -1;
    for (y = 1; y <= n; y++)
        for (x = 1; x <= m; x++)
            scanf("%d", &map[y][x]);
    for (y = 1; y <= n; y++) {
        for (x = 1; x <= m; x++) {
            int vert = bigger(map[y-1][x], map[y+1][x]);
            int side = bigger(map[y][x-1], map[y][x+1]);
            if (map[y][x] > bigger(vert, side)) {
                printf("^");
                count++;
                total =+ map[y][x];
            } else {
                printf(".");
            }
        }
        printf("\n");
    }
    printf("Tops: %d Sum: %d\n", count, total);
    return 0;
}
