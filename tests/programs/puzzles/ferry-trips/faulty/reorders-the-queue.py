for _ in range(int(input())):
    n, c = map(int, input().split())
    cars = sorted(map(int, input().split()))
    if cars[-1] > c:
        print("IMPOSSIBLE")
        continue
    lo, hi, trips = 0, n - 1, 0
    while lo <= hi:
        free = c - cars[hi]
        hi -= 1
        while lo <= hi and cars[lo] <= free:
            free -= cars[lo]
            lo += 1
        trips += 1
    print(trips)
