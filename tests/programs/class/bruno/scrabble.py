import re
import sys

WORD = re.compile(r"[^.]{2,}")
LETTER = {"l": 2, "L": 3}
WHOLE = {"w": 2, "W": 3}


def transpose(grid):
    return ["".join(col) for col in zip(*grid)]


def scan(values, premium, old, new):
    for p, o, n in zip(premium, old, new):
        for m in WORD.finditer(n):
            if o[m.start():m.end()] == m.group():
                continue
            points, factor = 0, 1
            for i in range(*m.span()):
                cell = p[i] if o[i] == "." else "."
                points += values[n[i]] * LETTER.get(cell, 1)
                factor *= WHOLE.get(cell, 1)
            yield m.group(), points * factor


def main():
    lines = sys.stdin.read().splitlines()
    k = int(lines[0])
    values = {l[0]: int(l[2:]) for l in lines[1:k + 1]}
    h = int(lines[k + 1].split()[1])
    grids = [lines[k + 2 + i * h:k + 2 + (i + 1) * h] for i in range(3)]
    found = sorted([*scan(values, *grids), *scan(values, *map(transpose, grids))])
    if "".join(grids[1]).count(".") - "".join(grids[2]).count(".") == 7:
        found.append(("Bonus", 50))
    found.append(("Total", sum(s for _, s in found)))
    sys.stdout.write("".join("%s %d\n" % pair for pair in found))
    return 0


if __name__ == "__main__":
    sys.exit(main())
