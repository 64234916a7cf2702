#include <stdio.h>
#include <string.h>
char b[16], line[2100], nm[20][24], w[20][500][17], a[999], z[99999];
int n, m[20], off[] = {-5, -4, -3, -1, 1, 3, 4, 5};
int f(int p, char *s, int used) {
    if (p < 0 || p > 15 || used >> p & 1 || b[p] != *s) return 0;
    for (int d = 0; d < 8; d++) if (!s[1] || f(p + off[d], s + 1, used | 1 << p)) return 1;
    return 0;
}
int main() {
    int best = -1, win = 0, k;
    for (int i = 0; i < 16; i++) scanf(" %c", b + i);
    scanf("%d ", &n);
    for (int i = 0; i < n; i++) {
        char *p = fgets(line, sizeof line, stdin);
        for (sscanf(p, "%s %*s%n", nm[i], &k); sscanf(p += k, "%s%n", w[i][m[i]], &k) == 1;) m[i]++;
    }
    for (int i = 0; i < n; i++) {
        int s = 0;
        for (int j = 0; j < m[i]; j++) {
            int ok = 0, L = strlen(w[i][j]), p = L > 7 ? 11 : "00011235"[L] - '0';
            for (k = 0; k < 16; k++) ok = ok || f(k, w[i][j], 0);
            for (int u = 0; u < n && ok; u++) for (int v = 0; v < m[u]; v++) if ((u != i || v < j) && !strcmp(w[u][v], w[i][j])) ok = 0;
            if (ok && !s) sprintf(z + strlen(z), "%s\n", nm[i]);
            if (ok) s += p, sprintf(z + strlen(z), "%d %s\n", p, w[i][j]);
        }
        sprintf(a + strlen(a), "%s %d\n", nm[i], s);
        if (s > best) best = s, win = i;
    }
    printf("%s is the winner!\n\n===Each Player's Score===\n%s\n===Each Scoring Player's Scoring Words===\n%s", nm[win], a, z);
}
