import io
import os
import sys
import threading

input = io.BytesIO(os.read(0, os.fstat(0).st_size or 1 << 16)).readline
DOT = 46


def solve():
    val = [0] * 256
    for _ in range(int(input())):
        c, v = input().split()
        val[c[0]] = int(v)
    w, h = map(int, input().split())
    p, a, b = (b"".join(input().strip() + b"." for _ in range(h)) + b"." * (w + 1) for _ in range(3))

    def walk(i, step):
        if b[i] == DOT:
            return b"", 0, 1, False
        word, s, m, fresh = walk(i + step, step)
        v = val[b[i]]
        if a[i] == DOT:
            fresh = True
            v *= b"lL".find(p[i]) + 2
            m *= b"wW".find(p[i]) + 2
        return b[i:i + 1] + word, s + v, m, fresh

    ans = []
    for step in (1, w + 1):
        for i in range(h * (w + 1)):
            if i < step or b[i - step] == DOT:
                word, s, m, fresh = walk(i, step)
                if fresh and len(word) > 1:
                    ans.append((word, s * m))
    ans.sort()
    if a.count(DOT) - b.count(DOT) == 7:
        ans.append((b"Bonus", 50))
    ans.append((b"Total", sum(x[1] for x in ans)))
    for x in ans:
        sys.stdout.buffer.write(b"%s %d\n" % x)


sys.setrecursionlimit(1 << 20)
threading.stack_size(1 << 25)
threading.Thread(target=solve).start()
