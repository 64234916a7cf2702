#include <climits>
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

typedef pair<long long, int> Cost;  // toll, number of roads
typedef pair<Cost, int> Entry;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> roads(n + 1);
    for (int i = 0; i < m; i++) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({v, w});
        roads[v].push_back({u, w});
    }
    vector<Cost> best(n + 1, Cost(LLONG_MAX, 0));
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    best[1] = Cost(0, 0);
    heap.push({best[1], 1});
    while (!heap.empty()) {
        Cost cost = heap.top().first;
        int town = heap.top().second;
        heap.pop();
        if (cost > best[town]) continue;
        for (auto road : roads[town]) {
            Cost next(cost.first + road.second, cost.second + 1);
            if (next < best[road.first]) {
                best[road.first] = next;
                heap.push({next, road.first});
            }
        }
    }
    if (best[n].first == LLONG_MAX) printf("NO ROUTE\n");
    else printf("%lld %d\n", best[n].first, best[n].second);
    return 0;
}
