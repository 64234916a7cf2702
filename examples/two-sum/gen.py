"""Called as `gen.py SEED SIZE`, with a size from 1 to 100. Prints an input."""
import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
count = random.randint(2, 2 + size)
bound = random.choice([5, 100, 10**5])
numbers = [random.randint(-bound, bound) for _ in range(count)]
print(count, random.choice(numbers) + random.choice(numbers) + random.choice([0, 0, 1]))
print(*numbers)
