from collections import defaultdict
units = defaultdict(int)
saved = []
q = int(input())
for i in range(q):
    w = input().split()
    if len(w) == 3:
        name, x = w[1], int(w[2])
        saved.append((name, units[name]))
        if w[0] == "ADD":
            units[name] += x
        elif x <= units[name]:
            units[name] -= x
        else:
            print("SHORT")
    elif len(w) == 2:
        print(units[w[1]])
    elif w[0] == "KINDS":
        print(len([k for k in units if units[k]]))
    elif not saved:
        print("NOTHING")
    else:
        name, old = saved.pop()
        units[name] = old
