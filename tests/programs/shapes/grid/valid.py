import sys

lines = sys.stdin.read().splitlines()
height, width = map(int, lines[0].split(" "))
assert 1 <= height <= 50 and 1 <= width <= 50 and len(lines) == height + 1
assert all(len(row) == width and set(row) <= set("#.") for row in lines[1:])
