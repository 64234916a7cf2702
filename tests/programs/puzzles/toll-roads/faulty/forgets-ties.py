import heapq
n, m = map(int, input().split())
g = {i: [] for i in range(1, n + 1)}
for _ in range(m):
    u, v, w = map(int, input().split())
    g[u].append((v, w))
    g[v].append((u, w))
dist, parent, heap = {1: 0}, {}, [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    if d > dist[u]:
        continue
    for v, w in g[u]:
        if v not in dist or d + w < dist[v]:
            dist[v] = d + w
            parent[v] = u
            heapq.heappush(heap, (d + w, v))
if n in dist:
    steps, at = 0, n
    while at != 1:
        at = parent[at]
        steps += 1
    print(dist[n], steps)
else:
    print("NO ROUTE")
