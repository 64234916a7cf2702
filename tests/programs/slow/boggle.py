# Right, but it compares a path with the word only when the path is complete.
board = [input().replace(" ", "") for _ in range(4)]
notepads = []
for _ in range(int(input())):
    name, _, *words = input().split()
    notepads.append((name, list(dict.fromkeys(words))))


def spells(word, path):
    if len(path) == len(word):
        return "".join(board[y][x] for y, x in path) == word
    y, x = path[-1]
    near = [(v, u) for v in range(4) for u in range(4) if max(abs(v - y), abs(u - x)) == 1]
    return any(spells(word, path + [die]) for die in near if die not in path)


def points(word):
    if sum(word in words for _, words in notepads) > 1:
        return 0
    if not any(spells(word, [(y, x)]) for y in range(4) for x in range(4)):
        return 0
    return {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11)


scored = [(name, [(points(word), word) for word in words]) for name, words in notepads]
totals = [(name, sum(value for value, _ in words)) for name, words in scored]
print(max(totals, key=lambda total: total[1])[0], "is the winner!")
print("\n===Each Player's Score===")
for name, total in totals:
    print(name, total)
print("\n===Each Scoring Player's Scoring Words===")
for (name, words), (_, total) in zip(scored, totals):
    if total:
        print(name)
        for value, word in words:
            if value:
                print(value, word)
