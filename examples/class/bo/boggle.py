from collections import Counter

dice = {(r, c): letter for r in range(4) for c, letter in enumerate(input().split())}
pads = {}
for _ in range(int(input())):
    name, _, *words = input().split()
    pads[name] = list(dict.fromkeys(words))
writers = Counter(word for words in pads.values() for word in words)


def spells(word, path=()):
    near = (d for d in dice if not path or max(abs(d[0] - path[-1][0]), abs(d[1] - path[-1][1])) == 1)
    return not word or any(dice[d] == word[0] and d not in path and spells(word[1:], path + (d,)) for d in near)


def points(word):
    return {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11)


kept = {name: [w for w in words if writers[w] == 1 and spells(w)] for name, words in pads.items()}
scores = {name: sum(map(points, words)) for name, words in kept.items()}
print(max(scores, key=scores.get), "is the winner!\n\n===Each Player's Score===")
for name, score in scores.items():
    print(name, score)
print("\n===Each Scoring Player's Scoring Words===")
for name, words in kept.items():
    if words:
        print(name, *(f"{points(w)} {w}" for w in words), sep="\n")
