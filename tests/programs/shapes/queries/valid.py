import sys

lines = sys.stdin.read().splitlines()
rows = [[int(word) for word in line.split(" ")] for line in lines]
(n, q), values, *queries = rows
assert 1 <= n <= 200 and 1 <= q <= 200 and len(values) == n and len(queries) == q
assert all(0 <= value <= 10**4 for value in values)
for kind, a, b in queries:
    assert (kind == 1 and 1 <= a <= n and 0 <= b <= 10**4) or (kind == 2 and 1 <= a <= b <= n)
