n = int(input())
table = {l[0]: int(l[2:]) for l in (input() for _ in range(n))}
w, h = map(int, input().split())
a, b, c = ["".join(input() + "." for _ in range(h)) for _ in range(3)]
def word_at(i, step):
    left = right = i
    while left - step >= 0 and c[left - step] != ".": left -= step
    while right < len(c) and c[right] != ".": right += step
    return range(left, right, step)
spans = {word_at(i, s) for i in range(len(c)) if b[i] != c[i] for s in (1, w + 1)}
answer = []
for span in spans:
    if len(span) < 2: continue
    marks = [a[i] if b[i] == "." else "." for i in span]
    base = sum(table[c[i]] * (2 if m == "l" else 3 if m == "L" else 1) for i, m in zip(span, marks))
    answer.append(("".join(c[i] for i in span), base * 2 ** marks.count("w") * 3 ** marks.count("W")))
answer.sort()
if any(len(word) >= 7 for word, _ in answer): answer.append(("Bonus", 50))
answer.append(("Total", sum(s for _, s in answer)))
print("\n".join("%s %d" % e for e in answer))
