area = [["-"] * 6] + [["-"] + input().split() + ["-"] for _ in range(4)] + [["-"] * 6]
def search(word, row, col, used):
    if area[row][col] != word[len(used)] or [row, col] in used: return False
    used = used + [[row, col]]
    return len(used) == len(word) or any(search(word, row + k // 3 - 1, col + k % 3 - 1, used) for k in range(9))
people = [input().split() for _ in range(int(input()))]
lists = []
for person in people:
    mine = [w for w in dict.fromkeys(person[2:]) if all(w not in other[2:] for other in people if other != person)]
    for w in mine:
        if not any(search(w, r, c, []) for r in range(1, 5) for c in range(1, 5)): mine.remove(w)
    lists.append([(1 + (len(w) > 4) + (len(w) > 5) + 2 * (len(w) > 6) + 6 * (len(w) > 7), w) for w in mine])
marks = [sum(p for p, _ in l) for l in lists]
print(people[marks.index(max(marks))][0] + " is the winner!\n\n===Each Player's Score===")
for i, person in enumerate(people): print(person[0], marks[i])
print("\n===Each Scoring Player's Scoring Words===")
for i, person in enumerate(people):
    if marks[i]: print(person[0] + "".join("\n%d %s" % pair for pair in lists[i]))
