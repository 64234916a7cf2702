#include <stdio.h>
#include <string.h>
#define MAX 10
struct { char name[32], text[2010]; int score; } pl[MAX];
char grid[6][6], list[MAX][9000];
int walk(int y, int x, const char *s) {
    int r = s[1] == ' ';
    if (grid[y][x] != *s) return 0;
    grid[y][x] = 0;
    for (int i = y - 1; i <= y + 1; i++) for (int j = x - 1; j <= x + 1; j++) r = r || walk(i, j, s + 1);
    grid[y][x] = *s;
    return r;
}
int main() {
    int n, top = 0;
    for (int y = 1; y < 5; y++) for (int x = 1; x < 5; x++) scanf(" %c", &grid[y][x]);
    scanf("%d", &n);
    if (n > MAX) n = MAX;
    for (int i = 0; i < n; i++) scanf("%s writes:%[^\n]", pl[i].name, pl[i].text), strcat(pl[i].text, " ");
    for (int i = 0; i < n; i++) {
        for (char *p = pl[i].text, key[24]; p[1]; p = strchr(p + 1, ' ')) {
            int len = strcspn(p + 1, " "), ok = 0, v = len >= 8 ? 11 : len == 7 ? 5 : len == 6 ? 3 : len == 5 ? 2 : 1;
            sprintf(key, "%.*s", len + 2, p);
            for (int c = 0; c < 16 && !ok; c++) ok = walk(1 + c / 4, 1 + c % 4, key + 1);
            for (int j = 0; j < n; j++) ok = ok && strstr(pl[j].text, key) == (j == i ? p : NULL);
            if (ok) pl[i].score += v, sprintf(strchr(list[i], 0), "%d %.*s\n", v, len, p + 1);
        }
        if (pl[i].score > pl[top].score) top = i;
    }
    printf("%s is the winner!\n\n===Each Player's Score===\n", pl[top].name);
    for (int i = 0; i < n; i++) printf("%s %d\n", pl[i].name, pl[i].score);
    puts("\n===Each Scoring Player's Scoring Words===");
    for (int i = 0; i < n; i++) if (pl[i].score) printf("%s\n%s", pl[i].name, list[i]);
}
