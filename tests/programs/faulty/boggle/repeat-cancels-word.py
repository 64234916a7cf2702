import sys
data = sys.stdin.read().split("\n")
cells = {complex(x, y): ch for y in range(4) for x, ch in enumerate(data[y].split())}
players = [l.split() for l in data[5:5 + int(data[4])]]
everything = [w for p in players for w in p[2:]]
def ok(w):
    paths = [[z] for z in cells if cells[z] == w[0]]
    for ch in w[1:]:
        paths = [p + [z] for p in paths for z in cells if cells[z] == ch and z not in p and abs(z - p[-1]) < 1.5]
    return paths
res = []
for p in players:
    ws = [(([0, 0, 0, 1, 1, 2, 3, 5] + [11] * 9)[len(w)], w) for w in p[2:] if everything.count(w) == 1 and ok(w)]
    res.append((p[0], sum(x[0] for x in ws), ws))
print(sorted(res, key=lambda r: -r[1])[0][0] + " is the winner!"); print()
print("===Each Player's Score===")
for r in res: print(r[0], r[1])
print(); print("===Each Scoring Player's Scoring Words===")
for r in res:
    if r[1] > 0:
        print(r[0])
        for x in r[2]: print(*x)
