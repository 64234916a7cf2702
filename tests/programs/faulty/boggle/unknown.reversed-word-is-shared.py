B = [input().split(" ") for _ in range(4)]
P = [input().split(" ") for _ in range(int(input()))]
key = lambda w: min(w, w[::-1])  # the same path either way
def go(w, i, j):
    if not w: return True
    if i not in range(4) or j not in range(4) or B[i][j] != w[0]: return False
    B[i][j] = ""
    r = any(go(w[1:], a, b) for a in (i - 1, i, i + 1) for b in (j - 1, j, j + 1))
    B[i][j] = w[0]
    return r
S = []
for p in P:
    taken = {key(w) for q in P if q is not p for w in q[2:]}
    S.append({w: max(1, len(w) - 3) if len(w) < 7 else 5 if len(w) == 7 else 11 for w in p[2:] if key(w) not in taken and any(go(w, *divmod(k, 4)) for k in range(16))})
T = [sum(s.values()) for s in S]
print(max(zip(T, P))[1][0], "is the winner!\n\n===Each Player's Score===")
[print(p[0], t) for p, t in zip(P, T)]
print("\n===Each Scoring Player's Scoring Words===")
[print(p[0], *("%d %s" % (v, w) for w, v in s.items()), sep="\n") for p, s in zip(P, S) if s]
