import sys

lines = sys.stdin.read().splitlines()
rows = [[int(word) for word in line.split(" ")] for line in lines]
assert rows.pop() == [0] and rows and len(rows) % 2 == 0
for (n,), values in zip(rows[::2], rows[1::2]):
    assert 1 <= n <= 30 and len(values) == n and all(abs(value) <= 999 for value in values)
