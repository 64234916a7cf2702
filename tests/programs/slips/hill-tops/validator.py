import re
import sys


def need(ok, why):
    if not ok:
        print(why)
        sys.exit(1)


def integer(text, low, high):
    need(re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text), "not a plain integer: " + ascii(text))
    need(low <= int(text) <= high, "%s is not from %d to %d" % (text, low, high))
    return int(text)


data = sys.stdin.buffer.read().decode("latin-1")
need(data.endswith("\n"), "the input must end with a newline")
lines = data[:-1].split("\n")
head = lines[0].split(" ")
need(len(head) == 2, "the first line must hold R and C")
rows = integer(head[0], 1, 10)
cols = integer(head[1], 1, 10)
need(len(lines) == rows + 1, "expected R rows")
for line in lines[1:]:
    parts = line.split(" ")
    need(len(parts) == cols, "expected C heights in each row")
    for part in parts:
        integer(part, 0, 99)
