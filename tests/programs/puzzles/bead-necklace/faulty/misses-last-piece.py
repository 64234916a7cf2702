s = input()
window = ""
best = s[0]
for ch in s:
    if ch in window:
        if (-len(window), window) < (-len(best), best):
            best = window
        window = window[window.index(ch) + 1:]
    window += ch
print(len(best), best)
