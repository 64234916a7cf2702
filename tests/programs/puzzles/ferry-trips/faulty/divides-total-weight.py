t = int(input())
while t > 0:
    t -= 1
    n, c = [int(x) for x in input().split()]
    cars = [int(x) for x in input().split()]
    if any(x > c for x in cars):
        print("IMPOSSIBLE")
    else:
        print((sum(cars) + c - 1) // c)
