n = int(input())
t = list(map(int, input().split()))
best, first, start = 1, 0, 0
for i in range(1, n):
    if t[i] <= t[i - 1]:
        start = i
    if i - start + 1 > best:
        best, first = i - start + 1, start
print(best, first + 1, t[first + best - 1] - t[first])
