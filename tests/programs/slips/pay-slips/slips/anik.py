def show(cents):
    return "%d.%02d" % (cents // 100, cents % 100)

count = int(input())
nets = []
while len(nets) < count:
    data = input().split()
    hours = int(data[1])
    rate = int(float(data[2]) * 100)
    normal = min(hours, 40)
    extra = hours - normal
    pay = normal * rate + extra * rate * 3 // 2
    tax = 0
    if pay > 30000:
        tax = (pay - 30000) // 5
    nets.append(pay - tax)
    print(data[0] + ": gross", show(pay), "tax", show(tax), "net", show(pay - tax))
print("Total net:", show(sum(nets)))
