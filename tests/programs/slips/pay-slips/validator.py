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
n = integer(lines[0], 1, 30)
need(len(lines) == n + 1, "expected n workers")
for line in lines[1:]:
    parts = line.split(" ")
    need(len(parts) == 3, "a line must hold a name, the hours and the rate")
    need(re.fullmatch(r"[a-z]{1,10}", parts[0]), "a name must be 1 to 10 lowercase letters")
    integer(parts[1], 0, 80)
    need(re.fullmatch(r"[1-9][0-9]?\.[0-9]0", parts[2]), "a rate must be a multiple of 0.10 with two decimals")
    need(500 <= int(parts[2].replace(".", "")) <= 5000, "a rate must be from 5.00 to 50.00")
