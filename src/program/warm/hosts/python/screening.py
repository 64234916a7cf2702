"""Reads a program, and tells whether it could act differently in a fork than in a fresh process."""

import _ast
import os
import sys

# With these, a program would see the host's frame, modules, objects, command line or CPU time, or
# run code that is not read here.
LOOKING_INWARD = frozenset(
    """__del__ __import__ _current_frames _getframe clock_gettime clock_gettime_ns exec extract_stack
    f_back format_stack gc getppid getrefcount getrusage importlib inspect modules orig_argv
    print_stack process_time process_time_ns psutil runpy thread_time thread_time_ns tracemalloc
    walk_stack weakref""".split()
)


def compile_file(path: str, flags: int = 0):
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", flags, dont_inherit=True)


def name_of(node) -> str:
    """The name of a variable or an attribute, or else None."""
    return getattr(node, "id", None) or getattr(node, "attr", None)


class Program:
    """The main file, and each file of its folder that it may import."""

    def __init__(self, folder: str, main: str):
        self.nodes = []  # Each with its parent.
        self.names, self.imports, self.own_names = set(), set(), set()
        unread = {}
        for parent, folders, files in os.walk(folder):
            self.own_names.update(name.partition(".")[0] for name in folders + files)
            for path in (os.path.join(parent, name) for name in files if name.endswith(".py")):
                unread[path] = set(path[len(folder) : -len(".py")].split(os.sep))
        unread.pop(main, None)
        self.main = self.read(main)
        while True:
            named = [path for path, parts in unread.items() if parts & self.names]
            if not named:
                break
            for path in named:
                del unread[path]
                self.read(path)
        self.shows_hashes = any(shows_a_hash(*pair) for pair in self.nodes)

    def read(self, path: str) -> _ast.Module:
        tree = compile_file(path, _ast.PyCF_ONLY_AST)
        waiting = [(tree, None)]
        while waiting:
            node, parent = waiting.pop()
            self.nodes.append((node, parent))
            self.note(node, parent)
            for field in node._fields:
                value = getattr(node, field, None)
                for child in value if type(value) is list else (value,):
                    if isinstance(child, _ast.AST) and child._fields:
                        waiting.append((child, node))
        return tree

    def note(self, node, parent) -> None:
        kind = type(node)
        if kind is _ast.Name or kind is _ast.Attribute:
            self.names.add(name_of(node))
        elif kind is _ast.FunctionDef:
            self.names.add(node.name)
        elif kind is _ast.alias:
            module = getattr(parent, "module", None) or node.name
            self.names.update(module.split("."), [node.name])
            self.imports.add(module.partition(".")[0])

    def imported_at_top(self) -> list:
        """The modules that the main file is sure to import."""
        names = []
        for statement in self.main.body:
            if isinstance(statement, _ast.Import):
                names.extend(alias.name for alias in statement.names)
            elif isinstance(statement, _ast.ImportFrom) and statement.level == 0:
                names.append(statement.module)
        return names

    def looks_inward(self) -> bool:
        return bool(self.names & LOOKING_INWARD) or any(
            (type(node) is _ast.Attribute and node.attr == "times" and name_of(node.value) == "os")
            or text_of(node).startswith("/proc")
            for node, _ in self.nodes
        )

    def may_depend_on_addresses(self, plain_modules: frozenset) -> bool:
        """An object with no value of its own is hashed by its address, which a fork changes."""
        if any(takes_an_address(*pair) for pair in self.nodes):
            return True
        if self.shows_hashes:
            # Most programs have no set, and need not wait for this file to be read.
            import values

            del sys.modules["values"]
            return not values.keeps_only_values(self.nodes, self.own_names)
        # Another's module may put the program's objects in a set.
        has_objects = "object" in self.names or any(
            type(node) is _ast.ClassDef for node, _ in self.nodes
        )
        return has_objects and bool(self.imports - plain_modules - self.own_names)


def text_of(node) -> str:
    """The text of a string constant, or else an empty one."""
    return node.value if type(node) is _ast.Constant and type(node.value) is str else ""


def takes_an_address(node, parent) -> bool:
    """Whether it is the function `id`, and not a variable of that name."""
    if type(node) is not _ast.Name or node.id != "id":
        return False
    if type(parent) is _ast.Call:
        return node is parent.func or name_of(parent.func) == "map"
    return type(parent) is _ast.keyword and parent.arg == "key"


def shows_a_hash(node, parent) -> bool:
    """Whether it makes a set, or another order that follows hashes or addresses."""
    kind = type(node)
    if kind is _ast.Set:
        return type(parent) is not _ast.Compare
    if kind is _ast.keyword:
        return node.arg == "key" and name_of(node.value) in ("str", "repr")
    if kind is _ast.Call and name_of(node.func) in ("keys", "items"):
        # Arithmetic on these gives a set.
        return isinstance(parent, (_ast.BinOp, _ast.Assign, _ast.AugAssign))
    return kind is _ast.SetComp or name_of(node) in ("set", "frozenset", "hash", "__hash__")
