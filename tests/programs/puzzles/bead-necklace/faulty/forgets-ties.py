s = input()
pieces = []
for i in range(len(s)):
    cur = ""
    for ch in s[i:i + 26]:
        if ch in cur:
            break
        cur += ch
    pieces.append(cur)
best = max(pieces, key=len)
print(len(best), best)
