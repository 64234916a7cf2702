grid = [input().split() for _ in range(4)]
notepads = [input().split() for _ in range(int(input()))]


def walk(r, c, rest):
    steps = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    return not rest or any(0 <= y < 4 and 0 <= x < 4 and grid[y][x] == rest[0] and walk(y, x, rest[1:]) for y, x in steps)


table, details = [], []
for pad in notepads:
    others = {word for other in notepads if other is not pad for word in other[2:]}
    found = []
    for word in dict.fromkeys(pad[2:]):
        if word not in others and any(grid[i // 4][i % 4] == word[0] and walk(i // 4, i % 4, word[1:]) for i in range(16)):
            found.append(([1, 1, 2, 3, 5, 11][min(len(word), 8) - 3], word))
    table.append((pad[0], sum(worth for worth, _ in found)))
    if found:
        details += [pad[0]] + ["%d %s" % entry for entry in found]

print(max(table, key=lambda row: row[1])[0] + " is the winner!")
print("\n===Each Player's Score===")
print("\n".join("%s %d" % row for row in table))
print("\n===Each Scoring Player's Scoring Words===")
print("\n".join(details))
