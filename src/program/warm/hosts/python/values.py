"""Tells whether all that a program could put in a set is hashed by its value, and not its address.

It knows a part of the standard library. A program that names anything else is not vouched for.
"""

import _ast
import builtins

# What an expression may be. A handle has no value: it is a function, an iterator, a file or the
# like, and calling it or reading from it gives values. A maker is a function that gives a handle.
VALUE, HANDLE, MAKER, UNKNOWN = range(4)

# For each module: its values, its functions that give values, and its makers. Python's own
# functions and streams count as values, as they are in place before the host starts.
MODULES = {
    "builtins": (
        """__name__ abs all any ascii bin bool bytearray bytes chr complex dict divmod exit float
        format frozenset hash hex input int isinstance len list max min next oct ord pow print quit
        range repr round set slice sorted str sum tuple""",
        "",
        "enumerate filter iter map open reversed zip",
    ),
    "array": ("", "array", ""),
    "bisect": ("", "bisect bisect_left bisect_right insort insort_left insort_right", ""),
    "collections": ("", "Counter OrderedDict defaultdict deque", ""),
    "copy": ("", "copy deepcopy", ""),
    "decimal": ("", "Decimal", ""),
    "fractions": ("", "Fraction", ""),
    "functools": ("", "reduce", "cache cmp_to_key lru_cache"),
    "heapq": ("", "heapify heappop heappush heappushpop heapreplace nlargest nsmallest", "merge"),
    "io": ("", "", "BytesIO StringIO"),
    "itertools": (
        "",
        "",
        """accumulate chain combinations combinations_with_replacement count cycle dropwhile islice
        pairwise permutations product repeat starmap takewhile zip_longest""",
    ),
    "math": (
        "e inf pi tau",
        """acos asin atan atan2 ceil comb cos degrees dist exp fabs factorial floor fsum gcd hypot
        isclose isfinite isinf isnan isqrt lcm log log10 log2 perm pow prod radians sin sqrt tan
        trunc""",
        "",
    ),
    "operator": ("", "add and_ floordiv mul neg or_ sub truediv xor", "itemgetter"),
    "os": ("path", "fstat read write", ""),
    "random": ("", "choice choices randint random randrange sample seed shuffle uniform", "Random"),
    "re": ("", "compile escape findall split sub", "fullmatch match search"),
    "string": ("ascii_letters ascii_lowercase ascii_uppercase digits punctuation", "", ""),
    "sys": ("argv maxsize stderr stdin stdout", "exit setrecursionlimit", ""),
    "typing": ("Any Deque Dict Iterable Iterator List Optional Sequence Set Tuple", "", ""),
}
# The same for the attributes of what those give, beside the methods of Python's own types.
ATTRIBUTES = (
    "buffer denominator imag numerator real st_size",
    """__contains__ __getitem__ appendleft choice choices close end extendleft findall flush group
    groups most_common move_to_end popleft randint random randrange read readline readlines rotate
    sample seed shuffle span start sub subtract uniform write writelines""",
    "elements fullmatch match search values",
)
PLAIN_TYPES = (bytearray, complex, dict, float, int, list, set, str)
# The functions that only call or read a handle that they are given.
READERS = frozenset(
    """Counter accumulate all any array bytes chain cmp_to_key combinations defaultdict deque dict
    difference enumerate extend filter fromkeys frozenset fsum intersection islice issubset iter
    join len list map max min next permutations print prod product reduce reversed set sorted
    starmap str sum tuple union update writelines zip zip_longest""".split()
)
# The parents of an expression that do so.
READING_PARENTS = (
    _ast.Attribute,
    _ast.Compare,
    _ast.Expr,
    _ast.For,
    _ast.FormattedValue,
    _ast.FunctionDef,
    _ast.If,
    _ast.Raise,
    _ast.Starred,
    _ast.Subscript,
    _ast.UnaryOp,
    _ast.While,
    _ast.YieldFrom,
    _ast.comprehension,
)


def kinds_of(lists: tuple) -> dict:
    return {name: kind for kind, names in enumerate(lists) for name in names.split()}


KNOWN = {module: kinds_of(lists) for module, lists in MODULES.items()}
for name, thing in vars(builtins).items():
    if type(thing) is type and issubclass(thing, BaseException):
        KNOWN["builtins"][name] = MAKER
METHODS = {name: HANDLE for kind in PLAIN_TYPES for name in dir(kind) if name[0] != "_"}
METHODS.update(kinds_of(ATTRIBUTES))


class Names:
    """What each of a program's names may stand for, in any scope."""

    def __init__(self, nodes: list, own_modules: set):
        self.parents = dict(nodes)
        self.own_modules = own_modules
        self.outside = dict(KNOWN["builtins"])
        self.own, self.modules = {}, {}
        for node, parent in nodes:
            self.note(node, parent)
        # A variable that is given a handle is one, and may be given to another.
        aliases = [(node, names) for node, parent in nodes if (names := given_to(node, parent))]
        before = None
        while before != self.own:
            before = dict(self.own)
            for node, names in aliases:
                if self.kind(node) == HANDLE:
                    for name in names:
                        self.bind(name, HANDLE)

    def bind(self, name: str, kind: int) -> None:
        self.own[name] = max(kind, self.own.get(name, VALUE))

    def note(self, node, parent) -> None:
        kind = type(node)
        if kind is _ast.Name and type(node.ctx) is not _ast.Load:
            self.bind(node.id, VALUE)
        elif kind is _ast.arg:
            self.bind(node.arg, VALUE)
        elif kind is _ast.FunctionDef or kind is _ast.ExceptHandler:
            self.bind(node.name, HANDLE)
        elif kind is _ast.Yield or kind is _ast.YieldFrom:
            while parent and type(parent) is not _ast.FunctionDef:
                parent = self.parents[parent]
            self.bind(getattr(parent, "name", None), MAKER)
        elif kind is _ast.alias and type(parent) is _ast.Import:
            self.modules[node.asname or node.name] = node.name
            self.outside[node.asname or node.name] = HANDLE
        elif kind is _ast.alias and (node.asname or parent.module not in self.own_modules):
            known = KNOWN.get(parent.module, {})
            if node.name == "*":
                self.outside.update(known)
            else:
                self.outside[node.asname or node.name] = known.get(node.name, UNKNOWN)

    def is_called(self, node) -> bool:
        return getattr(self.parents[node], "func", None) is node

    def kind(self, node) -> int:
        kind = type(node)
        if kind is _ast.Name and type(node.ctx) is _ast.Load:
            own = self.own.get(node.id)
            # A variable may be named `max` in one function, while another calls Python's.
            is_outside = own is None or (own == VALUE and self.is_called(node))
            return self.outside.get(node.id, UNKNOWN) if is_outside else own
        if kind is _ast.Attribute:
            module = self.modules.get(getattr(node.value, "id", None))
            known = self.own if module in self.own_modules else KNOWN.get(module, {})
            return (known if module else METHODS).get(node.attr, UNKNOWN)
        if kind is _ast.Call:
            return HANDLE if self.kind(node.func) == MAKER else VALUE
        if kind is _ast.NamedExpr:
            return self.kind(node.value)
        if kind is _ast.Lambda or kind is _ast.GeneratorExp:
            return HANDLE
        if kind is _ast.Constant and type(node.value) is str:
            return UNKNOWN if node.value.strip("+- ").lower() == "nan" else VALUE
        return UNKNOWN if kind is _ast.ClassDef or kind is _ast.AsyncFunctionDef else VALUE

    def stays_out_of_sets(self, node, parent) -> bool:
        """Whether it is a value, or else is only called, read or named."""
        kind = self.kind(node)
        if kind == VALUE or kind == UNKNOWN:
            return kind == VALUE
        if self.is_called(node):
            return True
        if kind == MAKER:
            above = self.parents[parent] if type(parent) is _ast.Tuple else parent
            return isinstance(above, (_ast.ExceptHandler, _ast.FunctionDef, _ast.Raise))
        if type(parent) is _ast.Call:
            name = getattr(parent.func, "id", None) or getattr(parent.func, "attr", None)
            return name in READERS and self.own.get(name, VALUE) == VALUE
        if type(parent) is _ast.keyword:
            return parent.arg in ("key", "file")
        if type(parent) is _ast.Assign and isinstance(parent.targets[0], (_ast.Tuple, _ast.List)):
            return len(parent.targets) == 1
        is_key = type(parent) is _ast.Subscript and node is not parent.value
        return bool(given_to(node, parent)) or (isinstance(parent, READING_PARENTS) and not is_key)


def given_to(node, parent) -> list:
    """The variables that an expression is assigned to, if it goes nowhere else."""
    kind = type(parent)
    if kind is _ast.Assign and node is parent.value:
        targets = parent.targets
    elif kind is _ast.NamedExpr and node is parent.value:
        targets = [parent.target]
    elif kind is _ast.withitem and node is parent.context_expr:
        targets = [parent.optional_vars]
    else:
        return []
    return [one.id for one in targets] if all(type(one) is _ast.Name for one in targets) else []


def keeps_only_values(nodes: list, own_modules: set) -> bool:
    """`nodes` are those of all of a program's files, each with its parent."""
    names = Names(nodes, own_modules)
    return all(names.stays_out_of_sets(node, parent) for node, parent in nodes)
