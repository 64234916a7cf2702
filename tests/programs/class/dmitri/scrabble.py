from collections import defaultdict, deque

q = deque(open(0).read().split())
get = q.popleft


def grid():
    g = defaultdict(lambda: '.')
    for y in range(H):
        for x, c in enumerate(get()):
            g[x + y * 1j] = c
    return g


val = {}
for _ in range(int(get())):
    c = get()
    val[c] = int(get())
W, H = int(get()), int(get())
P, A, B = grid(), grid(), grid()
new = {z for z in B if A[z] != B[z]}

# complex numbers as coordinates
starts = set()
for d in 1, 1j:
    for z in new:
        while B[z - d] != '.':
            z -= d
        if B[z + d] != '.':
            starts.add((z, d))

res = []
for z, d in starts:
    w, s, m = '', 0, 1
    while (c := B[z]) != '.':
        p = P[z] if z in new else '.'
        w += c
        s += val[c] * ('lL'.find(p) + 2)
        m *= 'wW'.find(p) + 2
        z += d
    res += [(w, s * m)]
res.sort()
if len(new) == 7:
    res += [('Bonus', 50)]
for r in res:
    print(*r)
print('Total', sum(s for w, s in res))
exit()
