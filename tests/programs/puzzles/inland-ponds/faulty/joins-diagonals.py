h, w = map(int, input().split())
m = [list(input()) for _ in range(h)]
count = best = 0
for a in range(h):
    for b in range(w):
        if m[a][b] != '.':
            continue
        m[a][b] = 'x'
        stack, area, edge = [(a, b)], 0, False
        while stack:
            y, x = stack.pop()
            area += 1
            if y in (0, h - 1) or x in (0, w - 1):
                edge = True
            for i in range(max(0, y - 1), min(h, y + 2)):
                for j in range(max(0, x - 1), min(w, x + 2)):
                    if m[i][j] == '.':
                        m[i][j] = 'x'
                        stack.append((i, j))
        if not edge:
            count += 1
            best = max(best, area)
print(count, best)
