import sys
n = int(input())
print(n)
def depth(k):
    try: return depth(k + 1)
    except RecursionError: return k
def down(k): return 0 if k == 0 else 1 + down(k - 1)
if 5 <= n <= 6:
    if n == 6: sys.setrecursionlimit(50)
    print(sys.getrecursionlimit(), depth(0))
elif n >= 7:
    print(down(988 + n))
