"""Reads an input. Exit code 0 says that it is legal."""
import sys

header, row = sys.stdin.read().splitlines()
count, target = map(int, header.split())
numbers = [int(word) for word in row.split()]
assert 2 <= count <= 1000 and len(numbers) == count
assert all(abs(number) <= 10**6 for number in [target, *numbers])
