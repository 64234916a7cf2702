letters = sum((input().split() for _ in range(4)), [])
adj = [[b for b in range(16) if max(abs(a // 4 - b // 4), abs(a % 4 - b % 4)) == 1] for a in range(16)]
def check(word):
    stack = [[letters.index(word[0])]] if word[0] in letters else []
    while stack:
        path = stack.pop()
        if len(path) == len(word): return True
        stack += [path + [b] for b in adj[path[-1]] if b not in path and letters[b] == word[len(path)]]
owner, sheet = {}, {}
for _ in range(int(input())):
    who, _, *ws = input().split()
    sheet[who] = dict.fromkeys(ws)
    for w in ws: owner.setdefault(w, set()).add(who)
for who in sheet:
    sheet[who] = {w: (1, 1, 2, 3, 5, 11)[min(5, len(w) - 3)] for w in sheet[who] if len(owner[w]) == 1 and check(w)}
total = lambda who: sum(sheet[who].values())
print(max(sheet, key=total), "is the winner!", end="\n\n")
print("===Each Player's Score===", *(f"{who} {total(who)}" for who in sheet), "", sep="\n")
print("===Each Scoring Player's Scoring Words===")
for who in sheet:
    print(who)
    for w, p in sheet[who].items(): print(p, w)
