import itertools
amount = {a: int(b) for a, b in (input().split() for _ in range(int(input())))}
width, height = (int(v) for v in input().split())
layers = [[input() for _ in range(height)] for _ in range(3)]
def at(k, y, x): return layers[k][y][x] if 0 <= y < height and 0 <= x < width else "."
laid = [c for c in itertools.product(range(height), range(width)) if at(1, *c) != at(2, *c)]
by_score = {}
for (y, x), (j, i) in itertools.product(laid, [(0, 1), (1, 0)]):
    ray = lambda s, first: list(itertools.takewhile(lambda c: at(2, *c) != ".", ((y + s * n * j, x + s * n * i) for n in itertools.count(first))))
    cells = ray(-1, 1)[::-1] + ray(1, 0)
    kinds = "".join(at(0, *c) if c in laid else "." for c in cells)
    s = sum(amount[at(2, *c)] * (1 + "lLL".count(k)) for c, k in zip(cells, kinds)) * 2 ** kinds.count("w") * 3 ** kinds.count("W")
    if cells[1:]: by_score[s] = "".join(at(2, *c) for c in cells)
for s in sorted(by_score, key=by_score.get): print(by_score[s], s)
if len(laid) == 7: print("Bonus 50")
print("Total", sum(by_score) + (len(laid) == 7) * 50)
