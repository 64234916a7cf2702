import random, sys

random.seed(sys.argv[1])
number = random.randint
for _ in range(number(20, 30)):
    n = number(10, 30)
    print(n)
    print(*(number(-999, 999) for _ in range(n)))
print(0)
