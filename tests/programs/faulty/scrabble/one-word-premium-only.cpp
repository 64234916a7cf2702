#include <iostream>
#include <set>
#include <vector>
using namespace std;
int main() {
    int n, w, h, val[128], sum = 0, cnt = 0; char ch;
    cin >> n; while (n--) cin >> ch, cin >> val[+ch];
    cin >> w >> h;
    vector<string> g(3 * h); for (auto &r : g) cin >> r;
    set<pair<string, int>> out;
    auto scan = [&](int y, int x, int dy, int dx) {
        string s; int base = 0, mult = 1, fresh = 0;
        for (;; y += dy, x += dx) {
            bool inside = y < h && x < w;
            if (inside && (ch = g[2 * h + y][x]) != '.') {
                s += ch; base += val[+ch];
                if (g[h + y][x] != '.') continue;
                fresh = 1; cnt += dy;
                if (g[y][x] == 'l') base += val[+ch]; else if (g[y][x] == 'L') base += 2 * val[+ch];
                else if (g[y][x] == 'w') mult = 2; else if (g[y][x] == 'W') mult = 3;
            } else {
                if (fresh && s.size() > 1) out.insert({s, base * mult});
                if (!inside) return;
                s = "", base = fresh = 0, mult = 1;
            }
        }
    };
    for (int y = 0; y < h; y++) scan(y, 0, 0, 1);
    for (int x = 0; x < w; x++) scan(0, x, 1, 0);
    for (auto &p : out) cout << p.first << " " << p.second << "\n", sum += p.second;
    cout << (cnt == 7 ? "Bonus 50\n" : "") << "Total " << sum + (cnt == 7) * 50 << "\n";
}
