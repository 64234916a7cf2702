import io, os, sys
n = int(input())
if n <= 4: print(n)
elif n <= 6:
    out = open(1, "w", closefd=n == 5)
    out.write(f"never flushed {n}\n")
elif n <= 8:
    out = os.fdopen(os.dup(1), "wb")
    out.write(b"duplicate\n")
    print("print")
elif n <= 10:
    print("old stream")
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
    print("new stream")
else:
    print("real")
    sys.stdout = io.StringIO()
    print("lost")
