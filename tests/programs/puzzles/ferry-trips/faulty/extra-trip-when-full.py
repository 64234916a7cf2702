for _ in range(int(input())):
    n, c = map(int, input().split())
    cars = list(map(int, input().split()))
    if max(cars) > c:
        print("IMPOSSIBLE")
        continue
    gone = 0
    deck = 0
    for car in cars:
        deck += car
        if deck == c:
            gone += 1
            deck = 0
        elif deck > c:
            gone += 1
            deck = car
    print(gone + 1)
