from collections import Counter
n, k = map(int, input().split())
balances = set(map(int, input().split()))
rest = Counter(b % k for b in balances)
ans = 0
for b in balances:
    ans += rest[-b % k]
    if 2 * b % k == 0:
        ans -= 1
print(ans // 2)
