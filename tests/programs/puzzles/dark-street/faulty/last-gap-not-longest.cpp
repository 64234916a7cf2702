#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
int main() {
    int L, n;
    cin >> L >> n;
    vector<pair<int, int>> v(n);
    for (auto &p : v) cin >> p.first >> p.second;
    sort(v.begin(), v.end());
    int pos = 0, lit = 0, gap = n == 0 ? L : 0;
    for (auto p : v) {
        gap = max(gap, p.first - pos);
        if (p.second > pos) {
            lit += p.second - max(pos, p.first);
            pos = p.second;
        }
    }
    cout << L - lit << " " << gap << endl;
}
