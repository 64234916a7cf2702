import random, sys

random.seed(sys.argv[1])
number = random.randint
n = number(300, 500)
print(n)
print(*(number(-10**6, 10**6) for _ in range(n - 3)), 77, 77, 78)
