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
integer(lines[0], 0, 25)
need(1 <= len(lines[1]) <= 100, "the message must have 1 to 100 characters")
for word in lines[1].split(" "):
    need(re.fullmatch(r"[A-Za-z0-9.,!?]+", word), "illegal character or misplaced space")
