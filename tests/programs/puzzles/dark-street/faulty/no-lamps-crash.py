L, n = map(int, input().split())
lamps = [list(map(int, input().split())) for _ in range(n)]
lamps.sort()
merged = [lamps[0]]
for a, b in lamps[1:]:
    if a <= merged[-1][1]:
        merged[-1][1] = max(merged[-1][1], b)
    else:
        merged.append([a, b])
dark = [merged[0][0], L - merged[-1][1]]
for i in range(1, len(merged)):
    dark.append(merged[i][0] - merged[i - 1][1])
print(sum(dark), max(dark))
