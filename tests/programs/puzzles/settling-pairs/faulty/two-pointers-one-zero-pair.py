n, k = map(int, input().split())
a = sorted(int(x) % k for x in input().split())
zeros = a.count(0)
ans = zeros // 2
i, j = zeros, n - 1
while i < j:
    s = a[i] + a[j]
    if s < k:
        i += 1
    elif s > k:
        j -= 1
    elif a[i] == a[j]:
        ans += (j - i + 1) * (j - i) // 2
        break
    else:
        p, q = i, j
        while a[i] == a[p]:
            i += 1
        while a[j] == a[q]:
            j -= 1
        ans += (i - p) * (q - j)
print(ans)
