n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
best = {1: (0, 0)}
changed = True
while changed:
    changed = False
    for u, v, w in edges:
        if u in best:
            offer = (best[u][0] + w, best[u][1] + 1)
            if v not in best or offer < best[v]:
                best[v] = offer
                changed = True
print("%d %d" % best[n] if n in best else "NO ROUTE")
