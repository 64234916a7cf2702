#include <stdio.h>
#include <string.h>
char m[3][999], res[9][40], tmp[40];
int val[128], w, h, n, r, total;
int main() {
    for (scanf("%d", &n); n; n--) { scanf("%s %d", tmp, &w); if (*tmp != '_') val[+*tmp] = w; }
    scanf("%d %d", &w, &h);
    memset(m, '.', sizeof m);
    for (int k = 0; k < 3; k++) for (int i = 0; i < w * h; i++) scanf(" %c", &m[k][32 + i / w * 32 + i % w]);
    for (int p = 32; p < 600; p++) for (int step = 1; step < 33; step += 31) {
        int s = 0, f = 1, l = 0, hit = 0;
        n += step == 1 && m[1][p] != m[2][p];
        for (int q = p; m[2][p - step] == '.' && m[2][q] != '.'; q += step) {
            int v = val[+(tmp[l++] = m[2][q])], b = m[1][q] == '.' ? hit = m[0][q] : 0;
            s += b == 'l' ? 2 * v : b == 'L' ? 3 * v : v; f *= b == 'w' ? 2 : b == 'W' ? 3 : 1;
        }
        if (hit && l > 1) sprintf(res[r++], "%.*s %d", l, tmp, s * f), total += s * f;
    }
    for (int i = 0; i < r; i++) {
        for (int j = i + 1; j < r; j++) if (strcmp(res[j], res[i]) < 0) strcpy(tmp, res[i]), strcpy(res[i], res[j]), strcpy(res[j], tmp);
        puts(res[i]);
    }
    printf("%sTotal %d\n", n == 7 ? "Bonus 50\n" : "", total);
}
