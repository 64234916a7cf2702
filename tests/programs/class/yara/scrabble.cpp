#include <bits/stdc++.h>

static char P[18][18], A[18][18], B[18][18];
static int V[256];
static std::vector<std::pair<std::string, int>> found;

static bool tile(int r, int c) { return B[r][c] && B[r][c] != '.'; }

static void scan(int r, int c, int dr, int dc) {
    if (tile(r - dr, c - dc)) return;
    char word[20] = {0};
    int len = 0, sum = 0, mul = 1, fresh = 0;
    for (; tile(r, c); r += dr, c += dc) {
        int v = V[(unsigned char)B[r][c]];
        if (A[r][c] == '.') {
            fresh = 1;
            switch (P[r][c]) {
            case 'l': v *= 2; break;
            case 'L': v *= 3; break;
            case 'w': mul *= 2; break;
            case 'W': mul *= 3; break;
            }
        }
        sum += v;
        word[len++] = B[r][c];
    }
    if (fresh && len > 1) found.emplace_back(word, sum * mul);
}

int main() {
    int n, w, h, placed = 0, total = 0;
    scanf("%d", &n);
    while (n--) {
        char c;
        int v;
        scanf(" %c %d", &c, &v);
        V[(unsigned char)c] = v;
    }
    scanf("%d %d", &w, &h);
    for (auto g : {P, A, B})
        for (int r = 1; r <= h; r++) scanf("%16s", g[r] + 1);
    for (int r = 1; r <= h; r++)
        for (int c = 1; c <= w; c++) {
            placed += A[r][c] != B[r][c];
            scan(r, c, 0, 1);
            scan(r, c, 1, 0);
        }
    std::sort(found.begin(), found.end());
    if (placed == 7) found.emplace_back("Bonus", 50);
    for (const auto &f : found) {
        printf("%s %d\n", f.first.c_str(), f.second);
        total += f.second;
    }
    printf("Total %d\n", total);
    return 0;
}
