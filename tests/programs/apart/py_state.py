import builtins, math, os, string
n = int(input())
print(n)
if n >= 5:
    print(getattr(builtins, "seen", 0), math.pi, os.environ.get("SEEN"), string.digits)
    builtins.seen, math.pi, os.environ["SEEN"], string.digits = n, 3, "yes", ""
    print(1 // (n - 7))
