import random, sys

random.seed(sys.argv[1])
number = random.randint
tests = number(15, 20)
print(tests)
for _ in range(tests):
    n = number(8, 15)
    print(n)
    for _ in range(n):
        print(number(1, 999), number(1, 999))
