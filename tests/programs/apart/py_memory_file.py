import io, os
n = int(input())
print(n, flush=True)
kept = io.BytesIO(b"x")
if n >= 6: kept.close = lambda write=os.write: write(1, b"closed\n")
