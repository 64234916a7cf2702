n = int(input())
books = {}
fines = {}
fine = 0
for i in range(n):
    name, days = input().split()
    days = int(days)
    if name not in books:
        books[name] = 0
        fines[name] = 0
    if days > 14:
        fine = (days - 14) * 3
    if fine > 50:
        fine = 50
    books[name] += 1
    fines[name] += fine

for name in books:
    print(name, books[name], fines[name])

worst = "-"
highest = 0
for name in sorted(fines):
    if fines[name] > highest:
        highest = fines[name]
        worst = name
print("Most:", worst)
