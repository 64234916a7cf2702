import re, sys
lines = sys.stdin.read().splitlines()
count = int(lines[0])
letter = {l.split()[0]: int(l.split()[1]) for l in lines[1:count + 1]}
rows = lines[count + 2:]
h = len(rows) // 3
views = [rows[:h], rows[h:2 * h], rows[2 * h:]]
out, fresh = {}, 0
for turn in range(2):
    for bonus, was, now in zip(*views):
        for m in re.finditer("[A-Z_]+", now):
            at = [i for i in range(m.start(), m.end()) if was[i] == "."]
            fresh += len(at) * turn
            if at and len(m[0]) > 1:
                s = sum(map(letter.get, m[0])) + sum(letter[now[i]] * {"l": 1, "L": 2}.get(bonus[i], 0) for i in at)
                for i in at: s *= {"w": 2, "W": 3}.get(bonus[i], 1)
                out[m[0]] = s
    views = [list(map("".join, zip(*v))) for v in views]
for k in sorted(out): print(k, out[k])
print(f"Bonus 50\nTotal {sum(out.values()) + 50}" if fresh == 7 else f"Total {sum(out.values())}")
