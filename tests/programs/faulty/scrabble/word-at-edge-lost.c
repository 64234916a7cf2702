#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { char text[20]; int score; } Word;
Word list[16]; char board[3][15][16]; int points[128], count, size[2], placed;
int main(void) {
    int tiles, total = 0; char name[4];
    scanf("%d", &tiles);
    for (int i = 0; i < tiles; i++) { scanf("%s", name); scanf("%d", points + *name); }
    scanf("%d %d", size, size + 1);
    for (int b = 0; b < 3; b++) for (int r = 0; r < size[1]; r++) scanf("%s", board[b][r]);
    for (int v = 0; v < 2; v++) for (int i = 0; i < size[!v]; i++) {
        Word now = {0}; int len = 0, factor = 1, touched = 0;
        for (int j = 0; j < size[v]; j++) {
            int r = v ? j : i, c = v ? i : j, face = board[2][r][c], kind = board[1][r][c] == face ? 0 : board[0][r][c];
            if (face == '.') {
                now.score *= factor;
                if (touched && len >= 2) list[count++] = now;
                now = (Word){0}, len = touched = 0, factor = 1;
            } else {
                now.text[len++] = face, touched |= kind, placed += kind && v;
                now.score += points[face] * (kind == 'L' ? 3 : kind == 'l' ? 2 : 1), factor *= kind == 'W' ? 3 : kind == 'w' ? 2 : 1;
            }
        }
    }
    qsort(list, count, sizeof(Word), (int (*)(const void *, const void *))strcmp);
    for (Word *p = list; p < list + count; p++) printf("%s %d\n", p->text, p->score), total += p->score;
    if (placed == 7) printf("Bonus %d\n", 50), total += 50;
    printf("Total %d\n", total);
}
