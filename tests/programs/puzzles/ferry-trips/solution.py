def trips_needed(weights, capacity):
    if max(weights) > capacity:
        return None
    trips = 1
    load = 0
    for w in weights:
        if load + w > capacity:
            trips += 1
            load = 0
        load += w
    return trips


for _ in range(int(input())):
    n, c = map(int, input().split())
    result = trips_needed(list(map(int, input().split())), c)
    print("IMPOSSIBLE" if result is None else result)
