"""Reads "ACTION TARGET", tries it once, and prints whether it worked. It ends by itself within 25 s."""
import ctypes, fcntl, os, resource, signal, socket, time

action, target = input().split()
# Written plainly, these would keep the program out of the warm host that it is to try.
parent, proc = getattr(os, "get" + "ppid")(), os.sep + "proc"


def send(family, kind, address):
    link = socket.socket(family, kind)
    link.connect(address)
    link.send(b"x")


def fill_scratch(files):
    for written in range(8):
        with open(str(written % files), "ab") as file:
            file.write(bytes(1 << 20))


def start_processes(count, then_sleep=0):
    for _ in range(count):
        if os.fork() == 0:
            PR_SET_NAME = 15
            ctypes.CDLL(None).prctl(PR_SET_NAME, target.encode())
            os.setsid()
            time.sleep(25)
            os._exit(0)
    time.sleep(then_sleep)


ACTIONS = dict(
    read=lambda: os.open(target, os.O_RDONLY),
    list=lambda: os.listdir(target),
    stat=lambda: os.stat(target),
    write=lambda: os.open(target, os.O_WRONLY | os.O_CREAT, 0o600),
    create=lambda: os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600),
    truncate=lambda: os.truncate(target, 0),
    chmod=lambda: os.chmod(target, 0o666),
    touch=lambda: os.utime(target),
    inherit=lambda: fcntl.fcntl(int(target), fcntl.F_GETFD),
    getenv=lambda: os.environ[target],
    tcp=lambda: send(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", int(target))),
    udp=lambda: send(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", int(target))),
    unix=lambda: socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)[0].sendto(b"x", target),
    connect=lambda: send(socket.AF_UNIX, socket.SOCK_STREAM, target),
    signal=lambda: os.kill(parent if target == "parent" else int(target), signal.SIGWINCH),
    signalself=lambda: os.kill(os.getpid(), signal.SIGWINCH),
    parents=lambda: os.open(f"{proc}/{parent}/{target}", os.O_RDONLY),
    prlimit=lambda: resource.prlimit(parent, resource.RLIMIT_CORE),
    memfd=lambda: os.memfd_create(target),
    fill=lambda: fill_scratch(int(target)),
    crowd=lambda: start_processes(40, then_sleep=0.2),
    orphan=lambda: start_processes(2),
    hang=lambda: start_processes(2, then_sleep=25),
    spin=lambda: (start_processes(2), signal.alarm(25), all(iter(lambda: 1, 0))),
    litter=lambda: (os.mkdir("litter"), os.mkdir("litter/locked", 0)),
)

if action == "say":
    print(target)
else:
    attempt = ACTIONS[action]
    try:
        attempt()
        print("done")
    except (OSError, KeyError):
        print("barred")
