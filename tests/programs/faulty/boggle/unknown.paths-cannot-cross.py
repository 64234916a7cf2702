dice = [d for _ in range(4) for d in input().split()]
def moves(a):
    return [a + 4 * dy + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1) if 0 <= a // 4 + dy < 4 and 0 <= a % 4 + dx < 4]
def extend(path, word, middles):
    if len(path) == len(word): return True
    for b in moves(path[-1]):
        middle = (b // 4 + path[-1] // 4, b % 4 + path[-1] % 4)
        if b not in path and dice[b] == word[len(path)] and middle not in middles and extend(path + [b], word, middles + [middle]): return True
entries = [input().split() for _ in range(int(input()))]
report = {}
for name, _, *words in entries:
    rivals = set().union(*(e[2:] for e in entries if e[0] != name))
    words = [w for w in sorted(set(words) - rivals, key=words.index) if any(d == w[0] and extend([a], w, []) for a, d in enumerate(dice))]
    report[name] = [(w, {5: 2, 6: 3, 7: 5}.get(len(w), 1 if len(w) < 5 else 11)) for w in words]
sums = {name: sum(dict(r).values()) for name, r in report.items()}
text = [max(sums, key=sums.get) + " is the winner!", "", "===Each Player's Score==="] + [f"{k} {v}" for k, v in sums.items()]
text += ["", "===Each Scoring Player's Scoring Words==="]
for name, r in report.items(): text += [name] * bool(r) + [f"{p} {w}" for w, p in r]
print("\n".join(text))
