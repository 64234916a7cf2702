from itertools import product
square = dict(zip(product(range(4), repeat=2), " ".join(input() for _ in range(4)).split()))
def paths(word):
    if len(word) == 1:
        yield from ([c] for c in square if square[c] == word)
        return
    for p in paths(word[:-1]):
        y, x = p[-1]
        yield from (p + [c] for c in product((y - 1, y, y + 1), (x - 1, x, x + 1)) if square.get(c) == word[-1] and c not in p)
def value(word):
    return 11 if len(word) >= 8 else max(1, len(word) - 3)
pads = dict(input().split(" writes: ") for _ in range(int(input())))
sets = {k: set(v.split()) for k, v in pads.items()}
kept = {k: [w for w in dict.fromkeys(v.split()) if sum(w in s for s in sets.values()) < 2 and any(paths(w))] for k, v in pads.items()}
board = [(k, sum(map(value, v))) for k, v in kept.items()]
print(max(board, key=lambda e: e[1])[0], "is the winner!\n\n===Each Player's Score===")
for entry in board: print(*entry)
print("\n===Each Scoring Player's Scoring Words===")
for k, v in kept.items():
    for i, w in enumerate(v): print(*([k + "\n" + str(value(w))] if i == 0 else [value(w)]), w)
