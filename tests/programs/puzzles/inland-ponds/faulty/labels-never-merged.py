r, c = map(int, input().split())
label = [[-1] * c for _ in range(r)]
size = []
border = set()
for i in range(r):
    row = input()
    for j in range(c):
        if row[j] == '#':
            continue
        if i > 0 and label[i - 1][j] >= 0:
            k = label[i - 1][j]
        elif j > 0 and label[i][j - 1] >= 0:
            k = label[i][j - 1]
        else:
            k = len(size)
            size.append(0)
        label[i][j] = k
        size[k] += 1
        if i == 0 or j == 0 or i == r - 1 or j == c - 1:
            border.add(k)
good = [s for k, s in enumerate(size) if k not in border]
print(len(good), max(good, default=0))
