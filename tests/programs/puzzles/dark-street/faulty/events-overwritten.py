L, n = map(int, input().split())
change = {0: 0, L: 0}
lamps = [tuple(map(int, input().split())) for _ in range(n)]
for a, b in lamps:
    change[a] = 1
for a, b in lamps:
    change[b] = change.get(b, 0) - 1
points = sorted(change)
on = total = best = 0
for x, y in zip(points, points[1:]):
    on += change[x]
    if on <= 0:
        total += y - x
        best = max(best, y - x)
print(total, best)
