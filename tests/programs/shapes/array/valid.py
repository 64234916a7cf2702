import sys

lines = sys.stdin.read().splitlines()
rows = [[int(word) for word in line.split(" ")] for line in lines]
(n,), values = rows
assert 1 <= n <= 500 and len(values) == n and all(abs(value) <= 10**6 for value in values)
