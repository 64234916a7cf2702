#include <stdio.h>
#include <string.h>
char sheet[3][16][16], words[8][20];
int marks[8], score[128], width, height, found, laid;
int main() {
    int n, sum = 0; char c;
    scanf("%d", &n);
    while (n--) { scanf(" %c", &c); scanf("%d", &score[(int)c]); }
    scanf("%d%d", &width, &height);
    for (n = 0; n < 3 * height; n++) scanf("%s", sheet[n / height][n % height]);
    for (n = 0; n < 2 * width * height; n++) {
        int down = n % 2, y = n / 2 / width, x = n / 2 % width, len = 0, add = 0, mul = 1, mine = 0; char word[20] = "";
        laid += down && sheet[1][y][x] != sheet[2][y][x];
        if ((down ? y : x) && sheet[2][y - down][x - !down] != '.') continue;
        for (; y < height && x < width && (c = sheet[2][y][x]) != '.'; y += down, x += !down) {
            char *k = sheet[1][y][x] == '.' ? (mine = 1, &sheet[0][y][x]) : ".";
            if (c != '%') word[len++] = c; /* printf chokes on it */
            add += score[(int)c] * (*k == 'l' ? 2 : *k == 'L' ? 3 : 1), mul *= *k == 'w' ? 2 : *k == 'W' ? 3 : 1;
        }
        if (mine && len > 1) strcpy(words[found], word), sum += marks[found++] = add * mul;
    }
    for (int left = found; left--;) {
        int low = 0;
        for (int i = 1; i < found; i++) if (strcmp(words[i], words[low]) < 0) low = i;
        printf(words[low]), printf(" %d\n", marks[low]), words[low][0] = 127;
    }
    if (laid == 7) puts("Bonus 50");
    printf("Total %d\n", sum + (laid == 7 ? 50 : 0));
}
