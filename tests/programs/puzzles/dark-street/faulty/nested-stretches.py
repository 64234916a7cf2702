L, n = map(int, input().split())
v = sorted(tuple(map(int, input().split())) for _ in range(n))
starts = [a for a, b in v] + [L]
ends = [0] + [b for a, b in v]
gaps = [max(0, s - e) for s, e in zip(starts, ends)]
print(sum(gaps), max(gaps))
