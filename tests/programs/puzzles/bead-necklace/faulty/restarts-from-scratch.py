found = []
cur = ""
for ch in input():
    if ch in cur:
        found.append(cur)
        cur = ch
    else:
        cur += ch
found.append(cur)
found.sort(key=lambda p: (-len(p), p))
print(len(found[0]), found[0])
