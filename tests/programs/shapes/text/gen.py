import random, sys

random.seed(sys.argv[1])
number = random.randint
words = "the a quick Brown fox, jumps over. Lazy dogs and don't well-known cats!".split()
for _ in range(number(30, 40)):
    print(*random.choices(words, k=number(6, 12)))
