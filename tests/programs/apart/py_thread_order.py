import atexit, os, sys, threading
n = int(input())
print(n)
kept = []
def after_main():
    threading.main_thread().join()
    os.write(1, b"raw\n")
    print("buffered")
    if n == 6: atexit.register(print, "bye")
    if n == 7:
        kept.append(open(1, "w", closefd=False))
        kept[0].write("never flushed\n")
    if n == 8: raise RuntimeError
if n >= 5:
    thread = threading.Thread(target=after_main)
    thread.start()
    if n == 9: sys.exit()
