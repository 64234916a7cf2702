import sys
from itertools import groupby
from math import prod

tokens = iter(sys.stdin.read().split())
value = {next(tokens): int(next(tokens)) for _ in range(int(next(tokens)))}
w, h = int(next(tokens)), int(next(tokens))
rows = list(tokens)
print("débogage", w, h, file=sys.stderr)
cells = [list(zip(*rows[y::h])) for y in range(h)]
words = {}
for line in cells + list(zip(*cells)):
    for _, run in groupby(line, lambda cell: cell[2] == "."):
        run = [(p if old != new else "old", new) for p, old, new in run]
        if len(run) > 1 and any(p != "old" for p, _ in run):
            letters = sum(value[c] * (" lL".find(p) + 1 or 1) for p, c in run)
            words["".join(c for _, c in run)] = letters * prod(" wW".find(p) + 1 or 1 for p, _ in run)
lines = sorted(words.items()) + [("Bonus", 50)] * (sum(a != b for row in cells for _, a, b in row) == 7)
for label, score in lines + [("Total", sum(score for _, score in lines))]:
    print(label, score)
