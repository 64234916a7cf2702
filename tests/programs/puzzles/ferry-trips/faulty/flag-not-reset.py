t = int(input())
too_heavy = False
for day in range(t):
    n, c = map(int, input().split())
    room = 0
    count = 0
    for w in map(int, input().split()):
        if w > c:
            too_heavy = True
        if w > room:
            count += 1
            room = c
        room -= w
    if too_heavy:
        print("IMPOSSIBLE")
    else:
        print(count)
