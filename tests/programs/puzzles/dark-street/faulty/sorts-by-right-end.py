L, n = map(int, input().split())
lamps = []
for i in range(n):
    a, b = input().split()
    lamps.append((int(b), int(a)))
dark = []
here = 0
for right, left in sorted(lamps):
    if left > here:
        dark.append(left - here)
    here = right
dark.append(L - here)
print(sum(dark), max(dark))
