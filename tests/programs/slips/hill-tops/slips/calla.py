R, C = map(int, input().split())
grid = []
for i in range(R):
    grid.append([int(v) for v in input().split()])

marks = [["."] * C] * R
tops = 0
total = 0
for i in range(R):
    for j in range(C):
        around = [-1]
        if i > 0:
            around.append(grid[i - 1][j])
        if i < R - 1:
            around.append(grid[i + 1][j])
        if j > 0:
            around.append(grid[i][j - 1])
        if j < C - 1:
            around.append(grid[i][j + 1])
        if grid[i][j] > max(around):
            marks[i][j] = "^"
            tops += 1
            total += grid[i][j]

for row in marks:
    print("".join(row))
print("Tops:", tops, "Sum:", total)
