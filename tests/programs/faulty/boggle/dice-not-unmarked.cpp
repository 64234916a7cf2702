#include <cstring>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <vector>
using namespace std;
char g[4][4]; bool vis[4][4];
bool dfs(int r, int c, const string &w, size_t i) {
    if (r < 0 || c < 0 || r > 3 || c > 3 || vis[r][c] || g[r][c] != w[i]) return false;
    vis[r][c] = true;
    if (i + 1 == w.size()) return true;
    for (int a = -1; a < 2; a++) for (int b = -1; b < 2; b++) if (dfs(r + a, c + b, w, i + 1)) return true;
    return false;
}
int main() {
    for (auto &row : g) for (auto &c : row) cin >> c;
    int n, top = -1; cin >> n; cin.ignore();
    vector<string> name(n); vector<vector<string>> pad(n); map<string, set<int>> by;
    for (int i = 0; i < n; i++) { string l, w; getline(cin, l); istringstream s(l); s >> name[i] >> w; while (s >> w) if (by[w].insert(i).second) pad[i].push_back(w); }
    string winner, a, b;
    for (int i = 0; i < n; i++) {
        int sum = 0; string lines;
        for (auto &w : pad[i]) {
            bool ok = false; int L = w.size(), p = L > 7 ? 11 : L > 6 ? 5 : max(1, L - 3);
            for (int k = 0; k < 16 && !ok; k++) memset(vis, 0, sizeof vis), ok = dfs(k / 4, k % 4, w, 0);
            if (ok && by[w].size() == 1) sum += p, lines += to_string(p) + " " + w + "\n";
        }
        a += name[i] + " " + to_string(sum) + "\n";
        if (sum) b += name[i] + "\n" + lines;
        if (sum > top) top = sum, winner = name[i];
    }
    cout << winner << " is the winner!\n\n===Each Player's Score===\n" << a << "\n===Each Scoring Player's Scoring Words===\n" << b;
}
