import functools, sys, threading
n = int(input())
print(n)
@functools.lru_cache(None)
def f(k): return 0 if k == 0 else f(k - 1) + 1
if n >= 5:
    sys.setrecursionlimit(10 ** 6)
    if n % 2: print(f(6000))
    else:
        threading.stack_size(64 << 20)
        threading.Thread(target=lambda: print(f(40000))).start()
