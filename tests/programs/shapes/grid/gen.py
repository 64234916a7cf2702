import random, sys

random.seed(sys.argv[1])
number = random.randint
height, width = number(35, 50), number(35, 50)
print(height, width)
for _ in range(height):
    print("".join(random.choice("#..") for _ in range(width)))
