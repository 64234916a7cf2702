_, target = map(int, input().split())
numbers = list(map(int, input().split()))
for place, number in enumerate(numbers, 1):
    if target - number in numbers:
        print(place, numbers.index(target - number) + 1)
        break
else:
    print("none")
