#include <iostream>
using namespace std;
int main() {
    int t;
    cin >> t;
    while (t--) {
        long long n = 0, c = 0, sum = 0, w = 0;
        cin >> n >> c;
        int trips = 1;
        bool ok = true;
        for (int i = 0; i < n && cin >> w; i++) {
            if (w > c) { ok = false; break; }
            sum += w;
            if (sum > c) { trips++; sum = w; }
        }
        if (ok) cout << trips << endl;
        else cout << "IMPOSSIBLE" << endl;
    }
}
