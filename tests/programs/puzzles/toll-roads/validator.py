import re
import sys

lines = sys.stdin.buffer.read().decode("latin-1").split("\n")
position = 0


def need(condition, why):
    if not condition:
        print("line %d: %s" % (position, why))
        sys.exit(1)


def line():
    global position
    position += 1
    need(position < len(lines), "missing line or missing final newline")
    return lines[position - 1]


def integer(word, low, high):
    need(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", word), "bad integer %r" % word[:20])
    need(low <= int(word) <= high, "%s is outside %d..%d" % (word, low, high))
    return int(word)


def ints(*limits):
    words = line().split(" ")
    need(len(words) == len(limits), "expected %d numbers" % len(limits))
    return [integer(w, low, high) for w, (low, high) in zip(words, limits)]


n, m = ints((2, 50000), (0, 100000))
for _ in range(m):
    u, v, w = ints((1, n), (1, n), (1, 10**9))
    need(u != v, "road from a town to itself")
need(lines[position:] == [""], "extra text after the input")
