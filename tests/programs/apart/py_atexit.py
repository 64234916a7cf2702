import atexit
n = int(input())
print(n)
if n >= 5:
    atexit.register(print, "first registered")
    if n % 2: atexit.register(lambda: 1 // 0)
    atexit.register(print, "last registered")
    if n >= 9: raise SystemExit(n)
    if n == 8: raise ValueError
