import sys

stock = {}


def change(item, amount):
    left = stock.get(item, 0) + amount
    if left == 0:
        del stock[item]
    else:
        stock[item] = left


def main():
    lines = sys.stdin.read().splitlines()
    history = []
    out = []
    for line in lines[1:int(lines[0]) + 1]:
        words = line.split()
        if words[0] == "COUNT":
            out.append(stock.get(words[1], 0))
        elif words[0] == "KINDS":
            out.append(len(stock))
        elif words[0] == "UNDO":
            if history:
                item, amount = history.pop()
                change(item, -amount)
            else:
                out.append("NOTHING")
        else:
            item, amount = words[1], int(words[2])
            if words[0] == "TAKE":
                amount = -amount
            if stock.get(item, 0) + amount < 0:
                out.append("SHORT")
            else:
                change(item, amount)
                history.append((item, amount))
    print("\n".join(map(str, out)))


main()
