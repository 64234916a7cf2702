import sys

lines = sys.stdin.read().splitlines()
rows = [[int(word) for word in line.split(" ")] for line in lines]
(n, m), *edges = rows
assert 2 <= n <= 100 and len(edges) == m == len({frozenset(edge[:2]) for edge in edges})
assert all(1 <= u <= n and 1 <= v <= n and u != v and 1 <= w <= 1000 for u, v, w in edges)
reached = {1}
for _ in range(n):
    reached |= {end for u, v, _ in edges if u in reached or v in reached for end in (u, v)}
assert len(reached) == n
