import sys

lines = sys.stdin.read().splitlines()
rows = [[int(word) for word in line.split(" ")] for line in lines]
(tests,) = rows.pop(0)
assert 1 <= tests <= 20
for _ in range(tests):
    (n,) = rows.pop(0)
    assert 1 <= n <= 15
    for _ in range(n):
        width, height = rows.pop(0)
        assert 1 <= width <= 999 and 1 <= height <= 999
assert not rows
