#include <stdio.h>
#include <string.h>
char P[17][17], O[17][17], N[17][17], W[8][16];
int V[256], S[8], k, w, h, n, t;
int main() {
    char c;
    for (scanf("%d", &n); n > 0; n--) scanf(" %c", &c), scanf("%d", &V[(int)c]);
    scanf("%d %d", &w, &h);
    for (int i = 0; i < 3 * h; i++) scanf("%s", (i < h ? P : i < 2 * h ? O : N)[i % h + 1] + 1);
    for (int y = 1; y <= h; y++) for (int x = 1; x <= w; x++) { n += O[y][x] != N[y][x]; if (N[y][x] == '.') N[y][x] = 0; }
    for (int d = 0; d < 2; d++) for (int y = 1; y <= h; y++) for (int x = 1; x <= w; x++) {
        if (N[y - d][x - !d] || !N[y][x] || !N[y + d][x + !d]) continue;
        char s[16] = {0}; int m = 1, sum = 0, any = 0, l = 0, j;
        for (int a = y, b = x; N[a][b]; a += d, b += !d) {
            any |= O[a][b] == '.'; s[l++] = N[a][b]; sum += V[(int)N[a][b]];
            switch (P[a][b]) { case 'L': sum += V[(int)N[a][b]]; case 'l': sum += V[(int)N[a][b]]; break; case 'w': m *= 2; break; case 'W': m *= 3; }
        }
        if (!any) continue;
        for (j = k++; j && strcmp(W[j - 1], s) > 0; j--) strcpy(W[j], W[j - 1]), S[j] = S[j - 1];
        strcpy(W[j], s), t += S[j] = sum * m;
    }
    for (int i = 0; i < k; i++) printf("%s %d\n", W[i], S[i]);
    if (n == 7) t += 50, puts("Bonus 50");
    printf("Total %d\n", t);
}
