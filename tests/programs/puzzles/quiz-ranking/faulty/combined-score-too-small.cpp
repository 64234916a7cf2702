#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<pair<int, string>> v(n);
    for (auto &x : v) {
        int p, s;
        cin >> x.second >> p >> s;
        x.first = s - p * 10000;
    }
    sort(v.begin(), v.end());
    for (int i = 0, j = 0; i < n; i++) {
        while (v[j].first < v[i].first) j++;
        cout << j + 1 << " " << v[i].second << "\n";
    }
}
