def cost(days):
    late = max(days - 14, 0)
    return min(late * 3, 50)

names = []
loans = []
for _ in range(int(input())):
    parts = input().split()
    loans.append((parts[0], int(parts[1])))
    if parts[0] not in names:
        names.append(parts[0])

totals = []
for person in names:
    own = [cost(d) for who, d in loans if who == person]
    totals.append(sum(own))
    print(person, len(own), sum(own))

top = max(totals)
if top == 0:
    print("Most: -")
else:
    tied = [names[i] for i in range(len(names)) if totals[i] == top]
    sorted(tied)
    print("Most: " + tied[0])
