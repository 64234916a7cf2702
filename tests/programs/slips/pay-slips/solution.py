def money(cents):
    return "%d.%02d" % divmod(cents, 100)


total = 0
for _ in range(int(input())):
    name, hours, rate = input().split()
    hours = int(hours)
    rate = int(rate.replace(".", ""))
    gross = hours * rate + max(0, hours - 40) * rate // 2
    tax = max(0, gross - 30000) // 5
    total += gross - tax
    print(f"{name}: gross {money(gross)} tax {money(tax)} net {money(gross - tax)}")
print("Total net:", money(total))
