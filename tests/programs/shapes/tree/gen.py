import random, sys

random.seed(sys.argv[1])
number = random.randint
n = number(200, 300)
names = random.sample(range(1, n + 1), n)
print(n)
for child in range(1, n):
    print(names[number(0, child - 1)], names[child])
