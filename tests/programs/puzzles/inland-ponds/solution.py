from collections import deque

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def explore(grid, seen, row, col):
    rows, cols = len(grid), len(grid[0])
    queue = deque([(row, col)])
    seen[row][col] = True
    size = 0
    inland = True
    while queue:
        y, x = queue.popleft()
        size += 1
        for dy, dx in STEPS:
            ny, nx = y + dy, x + dx
            if not (0 <= ny < rows and 0 <= nx < cols):
                inland = False
            elif grid[ny][nx] == "." and not seen[ny][nx]:
                seen[ny][nx] = True
                queue.append((ny, nx))
    return size, inland


def main():
    rows, cols = map(int, input().split())
    grid = [input() for _ in range(rows)]
    seen = [[False] * cols for _ in range(rows)]
    ponds = 0
    largest = 0
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] == "." and not seen[row][col]:
                size, inland = explore(grid, seen, row, col)
                if inland:
                    ponds += 1
                    largest = max(largest, size)
    print(ponds, largest)


main()
