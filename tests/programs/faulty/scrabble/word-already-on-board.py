pts = dict(input().split() for _ in range(int(input())))
W, H = map(int, input().split())
special, old, new = ([input() for _ in range(H)] for _ in "123")
def words(b):
    found = []
    for line in [[(y, x) for x in range(W)] for y in range(H)] + [[(y, x) for y in range(H)] for x in range(W)]:
        found.append([])
        for y, x in line:
            if b[y][x] == ".": found.append([])
            else: found[-1].append((y, x))
    return {"".join(b[y][x] for y, x in f): f for f in found if len(f) > 1}
total = 0
for text in sorted(words(new).keys() - words(old).keys()):
    s, m = 0, 1
    for y, x in words(new)[text]:
        k = special[y][x] if old[y][x] == "." else "."
        s += int(pts[new[y][x]]) * (1 + (k == "l") + 2 * (k == "L")); m *= 1 + (k == "w") + 2 * (k == "W")
    print(text, s * m); total += s * m
if sum(a != b for a, b in zip("".join(old), "".join(new))) == 7:
    print("Bonus 50"); total += 50
print("Total", total)
