"""Called as `judge.py CASE ...`. Exit code 0 accepts, and `sys.exit(message)` rejects."""
import sys

with open(sys.argv[1]) as case:
    top, secret = map(int, case.read().split())
print(top, flush=True)
for _ in range(top.bit_length()):
    line = sys.stdin.buffer.readline()
    try:
        guess = int(line)
    except ValueError:
        sys.exit("that is no number" if line else "the program stopped guessing")
    if guess == secret:
        print("yes", flush=True)
        sys.exit(0)
    print("higher" if secret > guess else "lower", flush=True)
sys.exit(f"the guesses ran out, and the number was {secret}")
