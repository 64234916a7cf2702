import sys
import math

# Auto-generated code below aims at helping you parse
# the standard input according to the problem statement.

values = {}
nb_tiles = int(input())
for i in range(nb_tiles):
    inputs = input().split()
    values[inputs[0]] = int(inputs[1])
width, height = [int(i) for i in input().split()]
empty = [input() for i in range(height)]
before = [input() for i in range(height)]
after = [input() for i in range(height)]

new = []
for y in range(height):
    for x in range(width):
        if before[y][x] != after[y][x]:
            new.append((x, y))
print("new tiles", new, file=sys.stderr, flush=True)

words = {}
for x, y in new:
    for dx, dy in (1, 0), (0, 1):
        a, b = x, y
        while a - dx >= 0 and b - dy >= 0 and after[b - dy][a - dx] != ".":
            a -= dx
            b -= dy
        word, score, mult = "", 0, 1
        while a < width and b < height and after[b][a] != ".":
            v = values[after[b][a]]
            if (a, b) in new:
                if empty[b][a] == "l":
                    v *= 2
                elif empty[b][a] == "L":
                    v *= 3
                elif empty[b][a] == "w":
                    mult *= 2
                elif empty[b][a] == "W":
                    mult *= 3
            word += after[b][a]
            score += v
            a += dx
            b += dy
        if len(word) > 1:
            words[word] = score * mult

total = 0
for word in sorted(words):
    print(word, words[word])
    total += words[word]
if len(new) == 7:
    print("Bonus 50")
    total += 50
print("Total", total)
