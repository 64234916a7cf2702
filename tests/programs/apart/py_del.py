import sys, weakref
n = int(input())
print(n)
class Noisy:
    def __init__(self, name): self.name = name
    def __del__(self): print("del", self.name)
def gen():
    try: yield 1
    finally: print("generator closed")
if n >= 5:
    b = Noisy("b"); _a = Noisy("_a"); c = Noisy("c")
    weakref.finalize(b, print, "finalize")
    if n % 2: c.me = c
    if n >= 7: g = gen(); next(g)
    if n == 9: Noisy.kept = Noisy("class attribute")
    if n == 10: sys.kept = Noisy("on sys")
    if n >= 11:
        def main():
            local = Noisy("local")
            if n == 11: sys.exit(0)
            raise KeyError
        main()
