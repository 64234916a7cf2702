n = int(input())
temps = [int(x) for x in input().split()]

streaks = []
current = [temps[0]]
for t in temps[1:]:
    if t > current[-1]:
        current.append(t)
    else:
        streaks.append(current)
        current = [t]
streaks.append(current)

longest = []
day = 1
first_day = 1
for s in streaks:
    if len(s) > len(longest):
        longest = s
        first_day = day
    day += 1

print(len(longest), first_day, longest[-1] - longest[0])
