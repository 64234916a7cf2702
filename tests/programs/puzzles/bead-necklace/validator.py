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


need(re.fullmatch(r"[a-z]{1,100000}", line()), "expected 1 to 100000 lowercase letters")
need(lines[position:] == [""], "extra text after the input")
