people = {}
for _ in range(int(input())):
    name, days = input().split()
    entry = people.setdefault(name, [0, 0])
    entry[0] += 1
    entry[1] += min(50, 3 * max(0, int(days) - 14))
for name, (books, fine) in people.items():
    print(name, books, fine)
most = min(people, key=lambda name: (-people[name][1], name))
print("Most:", most if people[most][1] > 0 else "-")
