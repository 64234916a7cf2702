"""Reads a case. Exit code 0 says that it is legal."""
(line,) = open(0).read().splitlines()
top, secret = map(int, line.split())
assert 1 <= secret <= top <= 10**6
