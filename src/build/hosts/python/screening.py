"""Reads a program, and tells whether it could act differently in a fork than in a fresh process."""

import _ast
import os

# With these, a program would see the host's frame, modules, objects, command line or CPU time, or
# run code that is not read here.
LOOKING_INWARD = frozenset(
    """__del__ __import__ _current_frames _getframe clock_gettime clock_gettime_ns exec extract_stack
    f_back format_stack gc getppid getrefcount getrusage importlib inspect modules orig_argv
    print_stack process_time process_time_ns psutil runpy thread_time thread_time_ns tracemalloc
    walk_stack weakref""".split()
)
ITERATORS = frozenset("enumerate filter iter map reversed zip".split())
# The parents of an expression that use it up at once.
CONSUMERS = (_ast.keyword, _ast.For, _ast.comprehension, _ast.Starred, _ast.YieldFrom)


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
        self.names, self.imports, self.functions, self.own_names = set(), set(), set(), set()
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
            self.functions.add(node.name)
        elif kind is _ast.Lambda and type(parent) is _ast.Assign:
            self.functions.update(filter(None, map(name_of, parent.targets)))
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
        shows_order = self.imports - plain_modules - self.own_names or any(
            shows_a_hash(*pair) for pair in self.nodes
        )
        return bool(shows_order) and any(self.is_hashed_by_address(*pair) for pair in self.nodes)

    def is_hashed_by_address(self, node, parent) -> bool:
        """Whether it makes such an object, which could then get into a set."""
        kind = type(node)
        if kind is _ast.ClassDef or text_of(node).lower() == "nan":
            return True
        if name_of(node) in ("object", "nan"):
            return True
        if kind is _ast.Call and name_of(node.func) == "type" and len(node.args) > 1:
            return True
        if kind is _ast.Lambda and type(parent) is _ast.Assign:
            return any(type(target) is not _ast.Name for target in parent.targets)
        is_named = kind is _ast.Name and node.id in self.functions and type(node.ctx) is _ast.Load
        is_iterator = kind is _ast.GeneratorExp or (
            kind is _ast.Call and name_of(node.func) in ITERATORS
        )
        return (kind is _ast.Lambda or is_named or is_iterator) and self.may_be_kept(node, parent)

    def may_be_kept(self, node, parent) -> bool:
        if type(parent) is _ast.Call:
            callee = name_of(parent.func)
            keeps = callee in self.functions or callee in ("add", "append")
            return keeps and node is not parent.func
        if type(parent) is _ast.Assign:
            return not isinstance(parent.targets[0], (_ast.Tuple, _ast.List))
        return not isinstance(parent, CONSUMERS)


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
