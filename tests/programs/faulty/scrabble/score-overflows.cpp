#include <cstdio>
#include <map>
#include <string>
char cell[3][17][17]; short worth[128]; int w, h;
std::map<std::string, short> scored;
bool on(int y, int x) { return cell[2][y][x] && cell[2][y][x] != '.'; }
void follow(int y, int x, int dy, int dx) {
    if (on(y - dy, x - dx)) return follow(y - dy, x - dx, dy, dx);
    std::string word; short sum = 0, times = 1;
    for (; on(y, x); y += dy, x += dx) {
        size_t kind = cell[1][y][x] == '.' ? std::string(".lLwW").find(cell[0][y][x]) : 0;
        word += cell[2][y][x], sum += worth[+cell[2][y][x]] * (kind > 2 ? 1 : kind + 1), times *= kind > 2 ? kind - 1 : 1;
    }
    if (word[1]) scored[word] = sum * times;
}
int main() {
    int n, fresh = 0; short total = 0; char c;
    for (scanf("%d", &n); n-- && scanf(" %c", &c);) scanf("%hd", worth + c);
    scanf("%d%d", &w, &h);
    for (auto &b : cell) for (int y = 1; y <= h; y++) scanf("%s", b[y] + 1);
    for (int y = 1; y <= h; y++) for (int x = 1; x <= w; x++) if (cell[1][y][x] != cell[2][y][x]) fresh++, follow(y, x, 0, 1), follow(y, x, 1, 0);
    for (auto [word, s] : scored) printf("%s %d\n", word.c_str(), s), total += s;
    if (fresh == 7) puts("Bonus 50"), total += 50;
    printf("Total %d\n", total);
}
