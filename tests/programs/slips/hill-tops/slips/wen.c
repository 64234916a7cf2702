#include <stdio.h>

int h[10][10];

int main(void) {
    int r, c;
    int tops = 0;
    int sum = 0;
    scanf("%d %d", &r, &c);
    for (int i = 0; i < r; i++)
        for (int j = 0; j < c; j++)
            scanf("%d", &h[i][j]);
    for (int i = 0; i < r; i++) {
        for (int j = 0; j < c; j++) {
            int ok = 1;
            if (i > 0 && h[i - 1][j] >= h[i][j])
                ok = 0;
            if (i < r - 1 && h[i + 1][j] >= h[i][j])
                ok = 0;
            if (j > 0 && h[i][j - 1] >= h[i][j])
                ok = 0;
            if (j < r - 1 && h[i][j + 1] >= h[i][j])
                ok = 0;
            if (ok) {
                tops++;
                sum += h[i][j];
            }
            putchar(ok ? '^' : '.');
        }
        printf("\n");
    }
    printf("Tops: %d Sum: %d\n", tops, sum);
    return 0;
}
