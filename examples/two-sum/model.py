_, target = map(int, input().split())
seen = {}
for place, number in enumerate(map(int, input().split()), 1):
    if target - number in seen:
        print(seen[target - number], place)
        break
    seen[number] = place
else:
    print("none")
