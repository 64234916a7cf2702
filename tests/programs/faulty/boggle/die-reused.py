board = "".join(input().replace(" ", "") for _ in range(4))
pads = [line.split() for line in (input() for _ in range(int(input())))]
def possible(word):
    here = {i for i in range(16) if board[i] == word[0]}
    for letter in word[1:]:
        here = {j for i in here for j in range(16) if j != i and board[j] == letter and abs(i // 4 - j // 4) < 2 and abs(i % 4 - j % 4) < 2}
    return bool(here)
worth = lambda w: 11 if len(w) > 7 else "   11235"[len(w)]
good = [[w for w in dict.fromkeys(p[2:]) if sum(w in q[2:] for q in pads) == 1 and possible(w)] for p in pads]
totals = [sum(int(worth(w)) for w in g) for g in good]
print(pads[totals.index(max(totals))][0], "is the winner!\n\n===Each Player's Score===")
for p, t in zip(pads, totals): print(p[0], t)
print("\n===Each Scoring Player's Scoring Words===")
for p, g in zip(pads, good):
    if g: print(p[0])
    for w in g: print(worth(w), w)
