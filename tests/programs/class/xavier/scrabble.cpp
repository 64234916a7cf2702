#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (n); i++)

int val[256], w, h;
string g[3][20];

bool ok(int r, int c) {
    return r >= 0 && c >= 0 && r < h && c < w && g[2][r][c] != '.';
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    rep(i, n) {
        unsigned char c;
        cin >> c;
        cin >> val[c];
    }
    cin >> w >> h;
    rep(k, 3) rep(i, h) cin >> g[k][i];
    map<string, int> ans;
    int cnt = 0, tot = 0;
    rep(i, h) rep(j, w) if (g[1][i][j] != g[2][i][j]) {
        cnt++;
        rep(d, 2) {
            int r = i, c = j, s = 0, m = 1;
            while (ok(r - d, c - !d)) r -= d, c -= !d;
            string t;
            for (; ok(r, c); r += d, c += !d) {
                char p = g[1][r][c] == '.' ? g[0][r][c] : '.';
                s += val[(unsigned char)g[2][r][c]] * (p == 'l' ? 2 : p == 'L' ? 3 : 1);
                m *= p == 'w' ? 2 : p == 'W' ? 3 : 1;
                t += g[2][r][c];
            }
            if (t.size() > 1) ans[t] = s * m;
        }
    }
    for (auto &[t, s] : ans) cout << t << ' ' << s << '\n', tot += s;
    if (cnt == 7) cout << "Bonus 50\n", tot += 50;
    cout << "Total " << tot << '\n';
}
