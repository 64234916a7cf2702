"""Called as `check.py INPUT OUTPUT ANSWER`. Exit code 0 accepts, and 1 rejects."""
import sys

# An output may hold any bytes. An error that is not caught here would be a judge error.
given, output, answer = (open(path, "rb").read().split() for path in sys.argv[1:4])
count, target, *numbers = map(int, given)

if b"none" in answer or b"none" in output:
    if output != answer:
        sys.exit("there is no pair" if b"none" in answer else "there is a pair")
    sys.exit(0)
try:
    first, second = map(int, output)
except ValueError:
    sys.exit("the output must be two places, or none")
if first == second or not (1 <= first <= count and 1 <= second <= count):
    sys.exit(f"{first} and {second} are not two different places")
total = numbers[first - 1] + numbers[second - 1]
if total != target:
    sys.exit(f"the numbers at {first} and {second} add up to {total}, not {target}")
