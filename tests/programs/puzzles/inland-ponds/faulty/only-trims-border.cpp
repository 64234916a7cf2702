#include <algorithm>
#include <iostream>
#include <string>
using namespace std;
int r, c;
string g[305];
int dfs(int i, int j) {
    if (i <= 0 || j <= 0 || i >= r - 1 || j >= c - 1 || g[i][j] == '#') return 0;
    g[i][j] = '#';
    return 1 + dfs(i - 1, j) + dfs(i + 1, j) + dfs(i, j - 1) + dfs(i, j + 1);
}
int main() {
    cin >> r >> c;
    for (int i = 0; i < r; i++) cin >> g[i];
    int ponds = 0, best = 0;
    for (int i = 1; i < r - 1; i++)
        for (int j = 1; j < c - 1; j++)
            if (g[i][j] == '.') {
                ponds++;
                best = max(best, dfs(i, j));
            }
    cout << ponds << " " << best << endl;
}
