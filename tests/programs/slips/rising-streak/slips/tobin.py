def length_from(a, i):
    k = 1
    while i + k < len(a) and a[i + k] > a[i]:
        k = k + 1
    return k


n = int(input())
a = list(map(int, input().split()))
best = 0
where = 0
for i in range(n):
    size = length_from(a, i)
    if size > best:
        best = size
        where = i
rise = a[where + best - 1] - a[where]
print(best, where + 1, rise)
