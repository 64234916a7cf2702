have = {}
log = []
for _ in range(int(input())):
    c = input().split()
    if c[0] == "ADD":
        have[c[1]] = have.get(c[1], 0) + int(c[2])
        log.append((c[1], -int(c[2])))
    elif c[0] == "TAKE":
        if have.get(c[1], 0) >= int(c[2]):
            have[c[1]] -= int(c[2])
            log.append((c[1], int(c[2])))
        else:
            print("SHORT")
    elif c[0] == "COUNT":
        print(have.get(c[1], 0))
    elif c[0] == "KINDS":
        print(len(have))
    elif log:
        name, back = log.pop()
        have[name] += back
    else:
        print("NOTHING")
