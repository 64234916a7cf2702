cost = {}
for _ in range(int(input())):
    k, v = input().split(); cost[k] = int(v)
cols, rows = map(int, input().split())
def grid(): return {(r, c): ch for r in range(rows) for c, ch in enumerate(input()) if ch != "."}
premium, old, new = grid(), grid(), grid()
for at in old: premium.pop(at, None)
lines, total = [], 0
for dr, dc in [(0, 1), (1, 0)]:
    for r, c in new:
        if (r - dr, c - dc) in new: continue
        run = []
        while (r, c) in new: run.append((r, c)); r += dr; c += dc
        if len(run) == 1 or all(at in old for at in run): continue
        used = [premium.pop(at, ".") for at in run]
        points = sum(cost[new[at]] * ("lL".find(p) + 2) for at, p in zip(run, used))
        for p in used: points *= "wW".find(p) + 2
        lines.append("".join(map(new.get, run)) + " " + str(points)); total += points
print(*sorted(lines), sep="\n")
if len(new) - len(old) == 7: total += 50; print("Bonus 50")
print("Total", total)
