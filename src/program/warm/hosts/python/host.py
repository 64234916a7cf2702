"""The warm host for Python: it forks for each input, and runs none of the program's code itself.

Usage: host.py FOLDER PROGRAM. sandbox/linux/host.rs has the protocol.

A child enters a Landlock domain of its own, and cannot trace its parent. Before Linux 6.12 it can
stop or kill the parent, which only makes its input run cold.
"""

import sys

MODULES_AT_START = set(sys.modules)

import _io
import _signal
import _thread
import _warnings
import _weakref
import atexit
import builtins
import gc
import os

import screening

del sys.modules["screening"]

REQUESTS, REPLIES, LANDLOCK_RULES = 3, 4, 5
SYS_LANDLOCK_RESTRICT_SELF = 446
PR_SET_DUMPABLE, PR_SET_CHILD_SUBREAPER = 4, 36
FE_INVALID = 1  # On x86 and ARM.
MAX_RECURSION_LIMIT = 2**31 - 1
# Importing these prints nothing, and leaves no state that a fork would get wrong.
SAFE_TO_PRELOAD = frozenset(
    """__future__ abc array bisect cmath collections collections.abc contextlib copy dataclasses
    datetime decimal enum fileinput fractions functools graphlib heapq io itertools json logging
    math numbers operator pathlib pprint queue random re statistics string struct textwrap threading
    time typing unicodedata""".split()
)

Function = type(lambda: None)
Module = type(sys)


def open_c_library():
    """The C library. The modules that this takes are hidden again."""
    before = set(sys.modules)
    import ctypes

    library = ctypes.CDLL(None)
    for name in set(sys.modules) - before:
        del sys.modules[name]
    return library


def prepare_for(folder: str, path: str) -> bool:
    """Imports the usual modules that the program names, and tells whether it has sets. It exits if
    the program must run cold."""
    program = screening.Program(folder, path)
    # No grade rests on a program's mutants.
    is_screened = "TILEJUDGE_WOVEN" not in os.environ
    if is_screened and program.looks_inward():
        sys.exit("the program could tell that it is started warm")
    if is_screened and program.may_depend_on_addresses(SAFE_TO_PRELOAD | {"os", "sys"}):
        sys.exit("the program's output could depend on where its objects lie")
    for name in program.imported_at_top():
        if name in SAFE_TO_PRELOAD:
            __import__(name)
    loaded = {name.partition(".")[0] for name in set(sys.modules) - MODULES_AT_START}
    if loaded & program.own_names:
        sys.exit("a file of the program has the name of a module that it needs")
    return program.shows_hashes


def load(path: str) -> Function:
    """The program as a function, in a `__main__` module like the one that Python would make."""
    # Each fresh process would print a compiler's warning, so one is an error here.
    _warnings.filters.insert(0, ("error", None, SyntaxWarning, None, 0))
    code = screening.compile_file(path)
    del _warnings.filters[0]

    main = Module("__main__")
    main.__loader__ = type(__loader__)("__main__", path)
    if "__annotations__" in globals():
        main.__annotations__ = {}
    main.__builtins__, main.__file__, main.__cached__ = builtins, path, None
    sys.modules["__main__"] = main
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(path)
    return Function(code, vars(main))


def discount_own_frame() -> None:
    """Lets the program recurse as deeply as it could without this file's frame below it."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    sys.getrecursionlimit = lambda: get_limit() - 1
    sys.setrecursionlimit = lambda limit: set_limit(limit + (1 < limit < MAX_RECURSION_LIMIT))
    set_limit(get_limit() + 1)


def read_exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += os.read(REQUESTS, size - len(data)) or sys.exit()
    return data


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve() -> bytes:
    """Answers requests. It returns only in a child, with the arguments of its run."""
    os.write(REPLIES, b"ready\n")
    while True:
        arguments = read_exactly(int.from_bytes(read_exactly(4), "big"))
        child = os.fork()
        if child == 0:
            return arguments
        _, status, usage = os.wait4(child, 0)
        if not os.WIFEXITED(status) or has_children():
            os._exit(1)
        microseconds = (usage.ru_utime + usage.ru_stime) * 1e6
        os.write(REPLIES, b"done %d %d %d\n" % (status >> 8, microseconds, usage.ru_maxrss))


def leave_the_host() -> None:
    """Gives the child what a fresh process has, and no way back to its parent."""
    if has_rules and c_syscall(SYS_LANDLOCK_RESTRICT_SELF, LANDLOCK_RULES, 0) != 0:
        os.abort()
    for descriptor in range(REQUESTS, LANDLOCK_RULES + has_rules):
        os.close(descriptor)
    os.setpgid(0, 0)
    c_prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, ())


def has_plain_streams() -> bool:
    return sys.stdout is stdout and sys.stderr is stderr and not stdout.closed and not stderr.closed


def wait_for_threads() -> None:
    """Does what Python does first at a program's end. It will not do so a second time."""
    if _thread._count() and "threading" in sys.modules and has_plain_streams():
        stderr.flush()
        stdout.flush()
        sys.modules["threading"]._shutdown()


def acts_when_freed(thing) -> bool:
    """`thing` is a weak reference, or has a finalizer."""
    if type(thing) is _weakref.ref:
        # Each thread is in a WeakSet.
        callback = thing.__callback__
        return type(callback) is Function and callback.__module__ != "_weakrefset"
    # A file in memory only closes itself, unless it has been given another `close`.
    return type(thing) not in (_io.BytesIO, _io.StringIO) or bool(vars(thing))


def can_skip_shutdown() -> bool:
    """Whether Python's own shutdown, which is slow after a fork, would only flush the streams."""
    if atexit._ncallbacks() or _thread._count() or not has_plain_streams():
        return False
    objects = gc.get_objects()
    kinds = set(map(type, objects))
    kinds = {kind for kind in kinds if kind is _weakref.ref or hasattr(kind, "__del__")}
    return not kinds or not any(acts_when_freed(one) for one in objects if type(one) in kinds)


def end_at_once(code: int) -> None:
    stdout.flush()
    stderr.flush()
    c_fflush(None)
    os._exit(code)


stdout, stderr = sys.stdout, sys.stderr
has_rules = os.path.exists(f"/proc/self/fd/{LANDLOCK_RULES}")
c_library = open_c_library()
c_syscall, c_prctl, c_fflush = c_library.syscall, c_library.prctl, c_library.fflush
c_prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
c_prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
_signal.pthread_sigmask(_signal.SIG_SETMASK, _signal.valid_signals())
host = sys.modules["__main__"]
has_sets = prepare_for(sys.argv[1], sys.argv[2])
if has_sets:
    c_fetestexcept = c_library.fetestexcept
    c_library.feclearexcept(FE_INVALID)
program = load(sys.argv[2])
discount_own_frame()
gc.collect()
gc.freeze()

request = serve()
leave_the_host()
if request:
    sys.argv.extend(map(os.fsdecode, request.split(b"\0")[:-1]))
exit_code = None
try:
    program()
    exit_code = 0
except SystemExit as stop:
    exit_code = 0 if stop.code is None else stop.code
except Exception as error:
    error.__traceback__ = error.__traceback__.tb_next
    if sys.excepthook is not sys.__excepthook__:
        raise
    sys.excepthook(type(error), error, error.__traceback__)
    exit_code = 1
finally:
    # A NaN is hashed by its address, and the processor notes the arithmetic that makes one.
    if has_sets and c_fetestexcept(FE_INVALID):
        os.kill(os.getpid(), _signal.SIGKILL)
    if type(exit_code) is int and 0 <= exit_code < 256:
        wait_for_threads()
        if can_skip_shutdown():
            end_at_once(exit_code)
    # Python's shutdown must be able to free all that it would free in a fresh process.
    del program, stdout, stderr
    gc.unfreeze()
sys.exit(exit_code)
