import sys

lines = sys.stdin.read().splitlines()
rows = [[int(word) for word in line.split(" ")] for line in lines]
(n,), *edges = rows
assert 2 <= n <= 300 and len(edges) == n - 1
parts = {vertex: vertex for vertex in range(1, n + 1)}
for u, v in edges:
    old, new = parts[u], parts[v]
    assert old != new
    parts = {vertex: new if part == old else part for vertex, part in parts.items()}
