n = int(input())
result = {}
for _ in range(n):
    name, points, seconds = input().split()
    result[name] = (int(points), -int(seconds))
first = {}
for i, name in enumerate(sorted(result, key=result.get, reverse=True)):
    print(first.setdefault(result[name], i + 1), name)
