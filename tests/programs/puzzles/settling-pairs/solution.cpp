#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    vector<int> seen(k, 0);
    long long pairs = 0;
    for (int i = 0; i < n; i++) {
        int a;
        cin >> a;
        int r = a % k;
        if (r < 0) r += k;
        pairs += seen[(k - r) % k];
        seen[r]++;
    }
    cout << pairs << "\n";
    return 0;
}
