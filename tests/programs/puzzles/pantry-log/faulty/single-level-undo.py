from collections import Counter
shelf = Counter()
last = None
for _ in range(int(input())):
    op, *args = input().split()
    if op == "KINDS":
        print(sum(1 for v in shelf.values() if v > 0))
    elif op == "COUNT":
        print(shelf[args[0]])
    elif op == "UNDO":
        if last is None:
            print("NOTHING")
        else:
            shelf[last[0]] = last[1]
            last = None
    elif op == "TAKE" and shelf[args[0]] < int(args[1]):
        print("SHORT")
    else:
        last = (args[0], shelf[args[0]])
        shelf[args[0]] += int(args[1]) if op == "ADD" else -int(args[1])
