n = int(input())
rows = [input().split() for _ in range(n)]
rows.sort(key=lambda r: r[0])
rows.sort(key=lambda r: r[2])
rows.sort(key=lambda r: r[1], reverse=True)
previous = None
for i, r in enumerate(rows):
    if r[1:] != previous:
        place = i + 1
        previous = r[1:]
    print(place, r[0])
