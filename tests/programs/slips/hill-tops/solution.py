rows, cols = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(rows)]
tops = []
for r in range(rows):
    line = ""
    for c in range(cols):
        near = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        if all(g[r][c] > g[y][x] for y, x in near if 0 <= y < rows and 0 <= x < cols):
            tops.append(g[r][c])
            line += "^"
        else:
            line += "."
    print(line)
print("Tops:", len(tops), "Sum:", sum(tops))
