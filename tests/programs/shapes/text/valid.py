import sys

lines = sys.stdin.read().splitlines()
assert 1 <= len(lines) <= 40
assert all(0 < len(line) <= 200 and line == line.strip() and line.isascii() for line in lines)
