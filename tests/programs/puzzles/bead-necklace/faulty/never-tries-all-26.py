s = input().strip()
for size in range(25, 0, -1):
    good = []
    for i in range(len(s) - size + 1):
        part = s[i:i + size]
        if len(set(part)) == size:
            good.append(part)
    if good:
        print(size, min(good))
        break
