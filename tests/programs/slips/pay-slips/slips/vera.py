n = int(input())
total = 0
for i in range(n):
    name, h, r = input().split()
    hours = int(h)
    rate = float(r)
    if hours > 40:
        gross = 40 * rate + (hours - 40) * rate * 1.5
    else:
        gross = hours * rate
    if gross > 300:
        tax = (gross - 300) * 0.2
    else:
        tax = 0
    net = gross - tax
    total += net
    print(f"{name}: gross {gross:.2f} tax {tax:.2f} net {net:.2f}")
print("Total net:", round(total, 2))
