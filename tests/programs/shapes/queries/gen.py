import random, sys

random.seed(sys.argv[1])
number = random.randint
n, q = number(100, 200), number(100, 200)
print(n, q)
print(*(number(0, 10**4) for _ in range(n)))
for _ in range(q):
    if number(0, 1):
        print(1, number(1, n), number(0, 10**4))
    else:
        print(2, *sorted([number(1, n), number(1, n)]))
