groups = {}
for _ in range(int(input())):
    name, p, s = input().split()
    groups.setdefault((-int(p), int(s)), []).append(name)
for place, key in enumerate(sorted(groups), 1):
    for name in sorted(groups[key]):
        print(place, name)
