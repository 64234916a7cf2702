from math import prod
tile = {x[0]: int(x[1:]) for x in [input() for _ in range(int(input()))]}
h = int(input().split()[1])
P, A, B = [[input() for _ in range(h)] for _ in range(3)]
flip = lambda m: ["".join(t) for t in zip(*m)]
out = []
for p, a, b in zip(P + flip(P), A + flip(A), B + flip(B)):
    live = "".join(q if u == "." else "-" for q, u in zip(p, a))
    for start in range(len(b)):
        word = b[start:].split(".")[0]
        under = live[start:start + len(word)]
        if len(word) > 1 and ("." + b)[start] == "." and under.strip("-"):
            out.append((word, sum(tile[c] * ("lL".find(under[word.index(c)]) + 2) for c in word) * prod("wW".find(u) + 2 for u in under)))
bonus = sum(x != y for a, b in zip(A, B) for x, y in zip(a, b)) == 7
for word, s in sorted(out): print(word, s)
if bonus: print("Bonus 50")
print("Total", sum(s for _, s in out) + 50 * bonus)
