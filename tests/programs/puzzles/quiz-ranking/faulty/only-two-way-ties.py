n = int(input())
table = []
for i in range(n):
    w = input().split()
    table.append((-int(w[1]), int(w[2]), w[0]))
table.sort()
print(1, table[0][2])
for i in range(1, n):
    if table[i][:2] == table[i - 1][:2]:
        print(i, table[i][2])
    else:
        print(i + 1, table[i][2])
