import atexit, sys, threading, time
n = int(input())
print(n)
def late():
    time.sleep(0.05)
    print("late", threading.current_thread().name, threading.main_thread().is_alive())
    if n == 7: sys.exit(4)
    if n == 8: raise RuntimeError
if n >= 5:
    atexit.register(print, "bye")
    threading.Thread(target=time.sleep, args=(5,), daemon=True).start()
    def after_main():
        threading.main_thread().join()
        late()
    threading.Thread(target=after_main).start()
    if n == 9: sys.exit(3)
    if n == 10: raise OSError
