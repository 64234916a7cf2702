import heapq
n, m = map(int, input().split())
toll = [dict() for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    toll[u][v] = toll[v][u] = w
done = set()
todo = [(0, 0, 1)]
while todo:
    paid, used, town = heapq.heappop(todo)
    if town == n:
        print(paid, used)
        break
    if town not in done:
        done.add(town)
        for other, w in toll[town].items():
            heapq.heappush(todo, (paid + w, used + 1, other))
else:
    print("NO ROUTE")
