n, k = map(int, input().split())
count = [0] * k
for x in input().split():
    count[int(x) % k] += 1
total = count[0] * (count[0] - 1) // 2
for r in range(1, k // 2 + 1):
    total += count[r] * count[k - r]
print(total)
