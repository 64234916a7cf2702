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
need(len(lines) == 2, "expected exactly two lines")
n = integer(lines[0], 1, 100)
parts = lines[1].split(" ")
need(len(parts) == n, "expected n temperatures")
for part in parts:
    integer(part, -50, 50)
