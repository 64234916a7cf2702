k = int(input())
text = input()
out = ""
for ch in text:
    if ch == " ":
        k += 1
    elif ch.isalpha():
        base = ord("A") if ch.isupper() else ord("a")
        ch = chr(base + (ord(ch) - base + k) % 26)
    out += ch
print(out)
print("Changed:", sum(a != b for a, b in zip(text, out)))
