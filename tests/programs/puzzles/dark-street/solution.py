import sys


def main():
    data = list(map(int, sys.stdin.read().split()))
    length = data[0]
    lamps = sorted(zip(data[2::2], data[3::2]))
    lamps.append((length, length))
    lit_until = 0
    total = 0
    longest = 0
    for a, b in lamps:
        if a > lit_until:
            total += a - lit_until
            longest = max(longest, a - lit_until)
        lit_until = max(lit_until, b)
    print(total, longest)


main()
