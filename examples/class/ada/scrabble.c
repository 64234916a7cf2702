#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char premium[16][17], before[16][17], after[16][17], found[8][32];
static int value[128], width, height, count, total;

static int filled(int y, int x) { return y >= 0 && x >= 0 && y < height && x < width && after[y][x] != '.'; }

static void score_from(int y, int x, int dy, int dx) {
    char word[16] = "";
    int length = 0, sum = 0, factor = 1, fresh = 0;
    for (; filled(y, x); y += dy, x += dx) {
        char bonus = before[y][x] == '.' ? premium[y][x] : '.';
        fresh |= before[y][x] == '.';
        word[length++] = after[y][x];
        sum += value[(int)after[y][x]] * (bonus == 'l' ? 2 : bonus == 'L' ? 3 : 1);
        factor *= bonus == 'w' ? 2 : bonus == 'W' ? 3 : 1;
    }
    if (length < 2 || !fresh) return;
    sprintf(found[count++], "%s %d", word, sum * factor);
    total += sum * factor;
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

int main(void) {
    int tiles, played = 0;
    char face;
    scanf("%d", &tiles);
    while (tiles-- && scanf(" %c", &face) == 1) scanf("%d", &value[(int)face]);
    scanf("%d %d", &width, &height);
    for (int y = 0; y < height; y++) scanf("%s", premium[y]);
    for (int y = 0; y < height; y++) scanf("%s", before[y]);
    for (int y = 0; y < height; y++) scanf("%s", after[y]);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            played += before[y][x] != after[y][x];
            if (!filled(y, x - 1)) score_from(y, x, 0, 1);
            if (!filled(y - 1, x)) score_from(y, x, 1, 0);
        }
    qsort(found, count, sizeof *found, by_text);
    for (int i = 0; i < count; i++) puts(found[i]);
    if (played == 7) puts("Bonus 50");
    printf("Total %d\n", total + 50 * (played == 7));
}
