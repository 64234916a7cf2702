pantry = {}
done = []
for _ in range(int(input())):
    cmd = input().split()
    if cmd[0] == "ADD":
        pantry[cmd[1]] = pantry.get(cmd[1], 0) + int(cmd[2])
        done.append(cmd)
    if cmd[0] == "TAKE":
        if cmd[1] not in pantry or pantry[cmd[1]] < int(cmd[2]):
            print("SHORT")
            continue
        pantry[cmd[1]] -= int(cmd[2])
        if pantry[cmd[1]] == 0:
            del pantry[cmd[1]]
        done.append(cmd)
    if cmd[0] == "COUNT":
        print(pantry.get(cmd[1], 0))
    if cmd[0] == "KINDS":
        print(len(pantry))
    if cmd[0] == "UNDO":
        if len(done) == 0:
            print("NOTHING")
            continue
        kind, item, x = done.pop()
        if kind == "TAKE":
            pantry[item] += int(x)
        else:
            pantry[item] -= int(x)
            if pantry[item] == 0:
                del pantry[item]
