from heapq import heappush, heappop
INF = 10**9 + 7
n, m = map(int, input().split())
adj = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b, w = map(int, input().split())
    adj[a].append((b, w))
    adj[b].append((a, w))
dist = [(INF, 0)] * (n + 1)
dist[1] = (0, 0)
pq = [(0, 0, 1)]
while pq:
    d, k, a = heappop(pq)
    if (d, k) != dist[a]:
        continue
    for b, w in adj[a]:
        if (d + w, k + 1) < dist[b]:
            dist[b] = (d + w, k + 1)
            heappush(pq, (d + w, k + 1, b))
if dist[n][0] == INF:
    print("NO ROUTE")
else:
    print(*dist[n])
