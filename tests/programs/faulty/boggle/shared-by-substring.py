rows = [input()[::2] for _ in range(4)]
n = int(input())
names, texts = zip(*(input().split(" writes: ") for _ in range(n)))
def find(w, y, x, seen):
    if not (0 <= y < 4 and 0 <= x < 4) or (y, x) in seen or rows[y][x] != w[0]: return False
    return len(w) == 1 or any(find(w[1:], y + d // 3 - 1, x + d % 3 - 1, seen | {(y, x)}) for d in range(9))
def pts(w):
    for size, p in (8, 11), (7, 5), (6, 3), (5, 2), (3, 1):
        if len(w) >= size: return p
valid = [[] for _ in names]
for i in range(n):
    for w in texts[i].split():
        if w not in valid[i] and not any(w in texts[j] for j in range(n) if j != i):
            if any(find(w, k // 4, k % 4, set()) for k in range(16)): valid[i].append(w)
score = [sum(map(pts, v)) for v in valid]
print("%s is the winner!\n\n===Each Player's Score===" % names[max(range(n), key=score.__getitem__)])
for i in range(n): print(names[i], score[i])
print("\n===Each Scoring Player's Scoring Words===")
for i in range(n):
    if valid[i]: print("\n".join([names[i]] + ["%d %s" % (pts(w), w) for w in valid[i]]))
