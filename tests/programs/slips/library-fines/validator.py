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
n = integer(lines[0], 1, 50)
need(len(lines) == n + 1, "expected n records")
for line in lines[1:]:
    parts = line.split(" ")
    need(len(parts) == 2, "a record must hold a name and the days")
    need(re.fullmatch(r"[a-z]{1,10}", parts[0]), "a name must be 1 to 10 lowercase letters")
    integer(parts[1], 1, 99)
