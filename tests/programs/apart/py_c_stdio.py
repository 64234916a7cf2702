n = int(input())
print(n)
if n >= 5:
    import ctypes
    libc = ctypes.CDLL(None)
    libc.printf(b"from C %d %d\n", n, libc.rand())
    if n == 12: libc.exit(0)
