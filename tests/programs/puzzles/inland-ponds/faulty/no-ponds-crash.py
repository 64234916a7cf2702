r, c = map(int, input().split())
water = {(i, j) for i in range(r) for j, ch in enumerate(input()) if ch == '.'}
ponds = []
while water:
    body = [water.pop()]
    for i, j in body:
        for p in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)):
            if p in water:
                water.remove(p)
                body.append(p)
    if all(0 < i < r - 1 and 0 < j < c - 1 for i, j in body):
        ponds.append(len(body))
print(len(ponds), max(ponds))
