import random, sys

random.seed(sys.argv[1])
number = random.randint
n = number(60, 100)
edges = {(number(1, v - 1), v) for v in range(2, n + 1)}
edges |= {tuple(sorted(random.sample(range(1, n + 1), 2))) for _ in range(100)}
print(n, len(edges))
for u, v in random.sample(sorted(edges), len(edges)):
    print(u, v, number(1, 1000))
