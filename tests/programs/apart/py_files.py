import os
n = int(input())
print(n)
if n >= 5:
    files = [open(f"scratch{n}_{i}.txt", "w") for i in range(4)]
    print([f.fileno() for f in files])
    for f in files: f.close(); os.remove(f.name)
    os.mkdir("sub"); os.chdir("sub"); print(os.listdir()); os.chdir(".."); os.rmdir("sub")
    os.umask(0o777)
