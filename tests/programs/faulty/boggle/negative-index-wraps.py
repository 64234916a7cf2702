grid = [input().split() for i in range(4)]
def dfs(g, r, c, w):
    if w == "": return True
    try:
        if g[r][c] != w[0]: return False
    except IndexError:
        return False
    g = [row[:] for row in g]
    g[r][c] = "*"
    return any(dfs(g, r + a, c + b, w[1:]) for a in (-1, 0, 1) for b in (-1, 0, 1))
friends = {}
for i in range(int(input())):
    name, text = input().split(" writes: ")
    friends[name] = text.split(" ")
out1, out2, best = "", "", (-1, "")
for name in friends:
    s, lines = 0, ""
    for i, w in enumerate(friends[name]):
        if friends[name].index(w) < i or any(w in friends[o] for o in friends if o != name): continue
        if any(dfs(grid, r, c, w) for r in range(4) for c in range(4)):
            p = {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(w), 11)
            s += p; lines += f"{p} {w}\n"
    out1 += f"{name} {s}\n"
    if s: out2 += name + "\n" + lines
    best = max(best, (s, name))
print(f"{best[1]} is the winner!\n\n===Each Player's Score===\n{out1}\n===Each Scoring Player's Scoring Words===\n{out2}")
