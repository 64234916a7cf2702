def read_board(): return [list(input()) for _ in range(height)]
values = {t: int(v) for t, v in [input().split(" ") for _ in range(int(input()))]}
width, height = map(int, input().split(" "))
bonuses, old_board, new_board = read_board(), read_board(), read_board()
changes = [(x, y) for x in range(width) for y in range(height) if old_board[y][x] != new_board[y][x]]
def collect(x, y, dx, dy):
    while min(x - dx, y - dy) >= 0 and new_board[y - dy][x - dx] != ".":
        x -= dx; y -= dy
    while new_board[y][x] != ".":
        yield new_board[y][x], bonuses[y][x] if (x, y) in changes else None
        x += dx; y += dy
scores = {}
for word in [list(collect(*at, *way)) for at in changes for way in [(1, 0), (0, 1)]]:
    score = sum(values[t] * (3 if b == "L" else 2 if b == "l" else 1) for t, b in word)
    for t, b in word: score *= 3 if b == "W" else 2 if b == "w" else 1
    if len(word) != 1: scores["".join(t for t, b in word)] = score
for word, score in sorted(scores.items()): print(word, score)
extra = 50 if len(changes) == 7 else 0
if extra: print("Bonus", extra)
print("Total", extra + sum(scores.values()))
