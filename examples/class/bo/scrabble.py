import re

value = {face: int(points) for face, points in (input().split() for _ in range(int(input())))}
width, height = map(int, input().split())
boards = [[input() for _ in range(height)] for _ in range(3)]
turned = [["".join(column) for column in zip(*board)] for board in boards]

words = []
for premiums, before, after in [*zip(*boards), *zip(*turned)]:
    for run in re.finditer(r"[^.]{2,}", after):
        if "." in before[run.start():run.end()]:
            total, factor = 0, 1
            for at in range(*run.span()):
                total += value[after[at]] * {"l": 2, "L": 3}.get(premiums[at], 1)
                factor *= {"w": 2, "W": 3}.get(premiums[at], 1)
            words.append((run.group(), total * factor))

for word, score in sorted(words):
    print(word, score)
bonus = 50 * ("".join(boards[1]).count(".") - "".join(boards[2]).count(".") == 7)
if bonus:
    print("Bonus 50")
print("Total", sum(score for _, score in words) + bonus)
