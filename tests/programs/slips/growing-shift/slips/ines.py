small = "abcdefghijklmnopqrstuvwxyz"
big = small.upper()

k = int(input())
words = input().split()
result = []
changed = 0
for word in words:
    shift = k + words.index(word)
    new = ""
    for c in word:
        if c in small:
            d = small[(small.index(c) + shift) % 26]
        elif c in big:
            d = big[(big.index(c) + shift) % 26]
        else:
            d = c
        if d != c:
            changed += 1
        new += d
    result.append(new)
print(" ".join(result))
print("Changed:", changed)
