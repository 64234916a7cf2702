score_of = {}
for i in range(int(input())):
    character, score = input().split()
    score_of[character] = int(score)
width, height = [int(i) for i in input().split()]
empty = [input() for i in range(height)]
previous = [input() for i in range(height)]
played = [input() for i in range(height)]
tiles = [(r, c) for r in range(height) for c in range(width) if previous[r][c] != played[r][c]]
result = set()
for r0, c0 in tiles:
    for dr, dc in (0, 1), (1, 0):
        r, c = r0, c0
        while played[r - dr][c - dc] != ".": r, c = r - dr, c - dc
        word, points, times = "", 0, 1
        while r < height and c < width and played[r][c] != ".":
            cell = empty[r][c] if previous[r][c] == "." else ""
            word += played[r][c]; points += score_of[played[r][c]] * {"l": 2, "L": 3}.get(cell, 1); times *= {"w": 2, "W": 3}.get(cell, 1)
            r, c = r + dr, c + dc
        if len(word) > 1: result.add((word, points * times))
for pair in sorted(result): print(*pair)
if len(tiles) == 7: print("Bonus 50")
print("Total", sum(p for _, p in result) + (50 if len(tiles) == 7 else 0))
