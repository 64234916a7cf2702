import atexit, weakref
n = int(input())
print(n)
class Box: pass
if n >= 5:
    atexit.register(print, "first registered")
    box = Box()
    weakref.finalize(box, print, "finalize")
    if n % 2: atexit.register(lambda: 1 // 0)
    atexit.register(print, "last registered")
    if n >= 9: raise SystemExit(n)
    if n == 8: raise ValueError
