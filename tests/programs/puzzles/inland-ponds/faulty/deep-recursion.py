r, c = map(int, input().split())
g = [list(input()) for _ in range(r)]

def fill(i, j):
    if i < 0 or j < 0 or i >= r or j >= c or g[i][j] != '.':
        return 0
    g[i][j] = '#'
    return 1 + fill(i + 1, j) + fill(i - 1, j) + fill(i, j + 1) + fill(i, j - 1)

for i in range(r):
    fill(i, 0)
    fill(i, c - 1)
for j in range(c):
    fill(0, j)
    fill(r - 1, j)
sizes = [fill(i, j) for i in range(r) for j in range(c)]
print(sum(s > 0 for s in sizes), max(sizes))
