#include <math.h>
#include <stdio.h>
#include <string.h>
#include <stdlib.h>
char b[45][17], out[8][40];
int v[128], n, w, h, k, total, fresh;
int main() {
    for (scanf("%d", &n); n--; scanf("%d", v + **b)) scanf("%s", *b);
    scanf("%d%d", &w, &h);
    for (int i = 0; i < 3 * h; i++) scanf("%s", b[i]);
    for (int down = 0; down < 2; down++)
        for (int line = 0; line < (down ? w : h); line++) {
            int len = 0, sum = 0, twos = 0, threes = 0, new = 0, end = down ? h : w;
            for (int at = 0; at <= end; at++) {
                int y = down ? at : line, x = down ? line : at;
                static char word[16];
                if (at < end && (word[len] = b[2 * h + y][x]) != '.') {
                    char p = b[h + y][x] == '.' ? (new++, b[y][x]) : 0;
                    sum += v[word[len++]] * (1 + (p == 'l') + 2 * (p == 'L'));
                    twos += p == 'w', threes += p == 'W';
                    continue;
                }
                sum = lround(sum * pow(2, twos) * pow(3, threes));
                if (len > 1 && new) sprintf(out[k++], "%.*s %d", len, word, sum), total += sum;
                fresh += new * down;
                len = sum = twos = threes = new = 0;
            }
        }
    qsort(out, k, 40, strcmp);
    for (int i = 0; i < k; i++) puts(out[i]);
    printf(fresh == 7 ? "Bonus 50\nTotal %d\n" : "Total %d\n", total + (fresh == 7) * 50);
}
