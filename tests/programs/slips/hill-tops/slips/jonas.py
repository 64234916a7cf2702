def height(y, x):
    if y >= rows or x < 0 or x >= cols:
        return -1
    return land[y][x]

def is_top(y, x):
    for dy, dx in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if height(y + dy, x + dx) >= land[y][x]:
            return False
    return True

rows, cols = map(int, input().split())
land = [list(map(int, input().split())) for _ in range(rows)]
found = []
for y in range(rows):
    text = ''
    for x in range(cols):
        if is_top(y, x):
            text += '^'
            found.append(land[y][x])
        else:
            text += '.'
    print(text)
print(f'Tops: {len(found)} Sum: {sum(found)}')
