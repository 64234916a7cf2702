import os, sys
n = int(input())
print(n)
if n >= 5:
    os.write(1, b"raw\n")
    sys.stdout.buffer.write(b"buffer\n")
    print("x" * (n * 1000))
    os.write(1, b"raw again\n")
    print("end")
