worth = dict((lambda c, s: (c, int(s)))(*input().split()) for _ in range(int(input())))
w, h = map(int, input().split())
board = [list(input()) for _ in range(h)]
old = [input() for _ in range(h)]
new = [input() for _ in range(h)]
for y in range(h):
    for x in range(w):
        if old[y][x] != ".": board[y][x] = old[y][x]  # covers the premium
def solve(board, old, new):
    for b, o, n in zip(board, old, new):
        x = 0
        for word in "".join(n).split("."):
            under = b[x:x + len(word)]
            if len(word) > 1 and "." in o[x:x + len(word)]:
                yield word, sum(worth[c] * {"l": 2, "L": 3}.get(u, 1) for c, u in zip(word, under)) * 2 ** under.count("w") * 3 ** under.count("W")
            x += len(word) + 1
found = sorted([*solve(board, old, new), *solve(zip(*board), zip(*old), zip(*new))])
found += [("Bonus", 50)] if str(old).count(".") == str(new).count(".") + 7 else []
for f in found: print(f[0], f[1])
print("Total", sum(f[1] for f in found))
