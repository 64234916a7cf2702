low, high = 1, int(input())
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "yes":
        break
    if reply == "higher":
        low = guess
    else:
        high = guess - 1
