#include <iostream>
#include <queue>
#include <vector>
using namespace std;
vector<pair<int, int>> g[50001];
long long d[50001];
int hops[50001];
bool vis[50001];
int main() {
    int n, m, a, b, w;
    cin >> n >> m;
    while (m--) {
        cin >> a >> b >> w;
        g[a].push_back({b, w});
        g[b].push_back({a, w});
    }
    queue<int> q;
    q.push(1);
    vis[1] = true;
    while (!q.empty()) {
        a = q.front();
        q.pop();
        for (auto e : g[a]) {
            b = e.first;
            long long t = d[a] + e.second;
            if (!vis[b] || t < d[b] || (t == d[b] && hops[a] + 1 < hops[b])) {
                d[b] = t;
                hops[b] = hops[a] + 1;
            }
            if (!vis[b]) { vis[b] = true; q.push(b); }
        }
    }
    if (vis[n]) cout << d[n] << " " << hops[n] << endl;
    else cout << "NO ROUTE" << endl;
}
