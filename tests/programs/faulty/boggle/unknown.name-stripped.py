class Friend:
    def __init__(self, line):
        head, tail = line.split(":")
        self.name = head.rstrip(" writes")
        self.words = list(dict.fromkeys(tail.split()))
def trace(word, free, last=None):
    options = [c for c in free if tray[c] == word[0] and (last is None or (c[0] - last[0]) ** 2 + (c[1] - last[1]) ** 2 <= 2)]
    return any(len(word) == 1 or trace(word[1:], free - {c}, c) for c in options)
tray = {(i, j): ch for i in range(4) for j, ch in enumerate(input().split())}
group = [Friend(input()) for _ in range(int(input()))]
for f in group:
    mine = [w for w in f.words if [w in g.words for g in group].count(True) == 1 and trace(w, set(tray))]
    f.lines = [(11 if len(w) >= 8 else [1, 1, 2, 3, 5][len(w) - 3], w) for w in mine]
    f.score = sum(p for p, w in f.lines)
print(f"{max(group, key=lambda f: f.score).name} is the winner!\n")
print("===Each Player's Score===")
for f in group: print(f.name, f.score)
print("\n===Each Scoring Player's Scoring Words===")
for f in filter(lambda f: f.lines, group):
    print(f.name)
    for line in f.lines: print(*line)
