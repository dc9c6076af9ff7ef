"""All that decides what a user's code does: the code, and everything that it can reach."""

from __future__ import annotations

import _thread
import io
import itertools
import logging
import os
import pickle
import sys
import threading
import types
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from copyreg import dispatch_table
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property, partial, partialmethod
from importlib import import_module
from importlib.util import resolve_name
from typing import Any, NamedTuple

from . import _core, _opened
from ._bytecode import COUNTING, origin, release, uses
from ._snapshot import MISSING, Snapshot

ATOMS = {type(None), type(...), bool, int, float, complex, str, bytes, range, Fraction, Decimal}

# These hold no rules, though their state changes.
_INERT = (
    io.IOBase,
    logging.Logger,
    type(os.environ),
    _thread.LockType,
    type(threading.RLock()),
    threading.Event,
    types.GetSetDescriptorType,
    types.MemberDescriptorType,
)
_WRAPPERS: dict[type, tuple[str, ...]] = {
    types.MethodType: ("__func__", "__self__"),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
    property: ("fget", "fset", "fdel"),
    cached_property: ("func",),
    partial: ("func", "args", "keywords"),
    partialmethod: ("func", "args", "keywords"),
    type({}.keys()): ("mapping",),
    type({}.values()): ("mapping",),
    type({}.items()): ("mapping",),
}
# For a subclass of each, what gives its plain value.
_VALUES: dict[type, Callable[[Any], object]] = {
    tuple: tuple,
    frozenset: frozenset,
    str: str.__str__,
    int: int.__index__,
}
_CONTAINERS = list, set, dict, deque, types.MappingProxyType
# Words by which code reads what is outside the program.
_ENVIRONMENT = {"environ", "getenv", "argv"}
_OUTSIDE = _ENVIRONMENT | {"input"}
# How the words start by which it may read a file.
_FILES = "open", "read", "load", "eval", "fromfile", "genfromtxt"
# Words by which it reads names that it does not spell out.
_REFLECTIVE = {"globals", "eval", "exec"}


class Node(NamedTuple):
    """An object, as a label and what it holds. With no label, nothing is known of it."""

    of: object
    label: str | None
    parts: list[Any]


def _is_special(name: object) -> bool:
    return str(name).startswith("__") and str(name).endswith("__") or name == "_abc_impl"


def _has_only_attributes(kind: type) -> bool:
    """Return whether an object's size leaves no room for state that its attributes don't show."""
    slots = sum(
        type(member) is types.MemberDescriptorType
        for base in kind.__mro__
        if "__slots__" in vars(base)
        for member in vars(base).values()
    )
    words = slots + (kind.__dictoffset__ > 0) + (kind.__weakrefoffset__ > 0)
    return kind.__basicsize__ <= object.__basicsize__ + words * tuple.__itemsize__


def _is_imported(place: Any) -> bool:
    """Return whether a pickle would only name a namespace, a class or a function."""
    is_module = isinstance(place, dict)
    module = place.get("__name__") if is_module else place.__module__
    found = sys.modules.get(str(module)) if module != "__main__" else None
    for name in ["__dict__"] if is_module else place.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is place


def _is_written_only(x: object, ways: set[str | None]) -> bool:
    """Return whether it is a log or a counter that this function never looks at."""
    is_log = type(x) in (list, set, deque) and ways <= {"append", "add"}
    return is_log or type(x) is int and ways == {COUNTING}


class Reading:
    """What some objects reach. The code of libraries is known by its name and their version.

    What is reached by a name, such as a global or a class's attribute, is in `named`, and is no
    part of the function or the class that reaches it. So a change can be reported by name.
    """

    def __init__(self, roots: Iterable[tuple[str, object]]) -> None:
        self.nodes: dict[int, Node] = {}
        self.snapshot = Snapshot(self.nodes)
        self.named: list[tuple[str, object]] = []
        self.outside: set[str] = set()
        self.environment: object = None
        self.may_read_files = False
        # The names that are those of an imported module, or of a class or a function in one.
        self.imported: set[str] = set()
        # Whether the snapshot shows every change.
        self.is_whole = True
        self._places: set[tuple[int, str]] = set()
        self._pending: deque[object] = deque()
        self.extend(roots)

    def extend(self, roots: Iterable[tuple[str, object]], unnamed: Iterable[object] = ()) -> None:
        self._pending.extend(unnamed)
        for name, root in roots:
            self.named.append((name, root))
            self._pending.append(root)
        while self._pending:
            x = self._pending.popleft()
            if type(x) not in ATOMS and id(x) not in self.nodes:
                try:
                    node = Node(x, *self._read(x))
                except Exception:
                    # Such as a generator or a connection, which keeps its state to itself.
                    node, self.is_whole = Node(x, None, []), False
                self.nodes[id(x)] = node
                self._pending.extend(node.parts)

    def _name(self, place: object, owner: str, name: str, x: object) -> None:
        if (id(place), name) not in self._places:
            self._places.add((id(place), name))
            self.named.append((f"{owner}.{name}", x))
            self._pending.append(x)
            if _is_imported(place):
                self.imported.add(f"{owner}.{name}")

    def _read(self, x: Any) -> tuple[str, list[Any]]:
        kind = type(x)
        if x is os.environ:
            self._outside({"environ"})
        if x is MISSING or issubclass(kind, _INERT):
            return "inert", []
        if kind in (tuple, frozenset):
            return kind.__name__, list(x)
        if kind in _CONTAINERS:
            return kind.__name__, self.snapshot.contents(x)
        if kind in _WRAPPERS:
            return kind.__name__, [getattr(x, name) for name in _WRAPPERS[kind]]
        if kind is types.FunctionType:
            return self._function(x)
        if kind is types.CodeType:
            takes = x.co_argcount, x.co_kwonlyargcount, x.co_varnames, x.co_freevars
            handlers = getattr(x, "co_exceptiontable", b"")
            return "code", [x.co_code, x.co_names, x.co_consts, handlers, takes]
        if kind is types.BuiltinFunctionType:
            is_bound = not isinstance(x.__self__, types.ModuleType)
            return x.__qualname__, [x.__self__ if is_bound else x.__module__]
        if kind is itertools.count:
            self.snapshot.value(x.__repr__)
            return repr(x), []
        if issubclass(kind, type):
            return self._class(x)
        if issubclass(kind, types.ModuleType):
            self._module(x, None)
            return f"module {x.__name__}", []
        if issubclass(kind, _core.Object):
            return "onag", [root for code in _core.code(x) for root in code.roots]
        return self._instance(x)

    def _function(self, x: Any) -> tuple[str, list[Any]]:
        module = x.__globals__.get("__name__")
        if origin(module) != "user":
            # A library's decorator may hold the user's functions.
            held = [vars(x).get("__wrapped__"), *vars(x).get("registry", {}).values()]
            for cell in x.__closure__ or ():
                with suppress(ValueError):
                    held.append(cell.cell_contents)
            inner = [each for each in held if isinstance(each, types.FunctionType)]
            return f"{release(module)} {x.__qualname__}", inner
        attributes = "__code__", "__defaults__", "__kwdefaults__"
        parts = [self.snapshot.attribute(x, name) for name in attributes]
        used = uses(x.__code__)
        for name, ways in used.globals.items():
            if not _is_written_only(x.__globals__.get(name), ways):
                found = self.snapshot.item(x.__globals__, name)
                self._name(x.__globals__, module, name, self._used(found, ways, used.words))
        for name, cell in zip(x.__code__.co_freevars, x.__closure__ or (), strict=True):
            ways = used.cells.get(name, {None})
            # A cell is empty until its name is assigned.
            with suppress(ValueError):
                if not _is_written_only(cell.cell_contents, ways):
                    found = self._used(
                        self.snapshot.attribute(cell, "cell_contents"), ways, used.words
                    )
                    # Closures may share cells in any pattern, so each lists its own.
                    self._name(x, f"{module}.{x.__qualname__}", name, found)
        for name, level in used.imports:
            self._import(name, level, x.__globals__, used.words)
        if _REFLECTIVE & used.globals.keys() - x.__globals__.keys():
            self._namespace(x.__globals__, module, x.__globals__)
        if "import_module" in used.words or {"sys", "modules"} <= used.words:
            self.is_whole = False
        self._outside(_OUTSIDE & used.words)
        if any(word.startswith(_FILES) for word in used.words):
            self.may_read_files = True
            _opened.listen()
        self._namespace(x, f"{module}.{x.__qualname__}", vars(x))
        return "function", parts

    def _outside(self, words: set[str]) -> None:
        self.outside |= words
        if self.environment is None and not _ENVIRONMENT.isdisjoint(words):
            self.environment = self.snapshot.value(lambda: (dict(os.environ), list(sys.argv)))

    def _used(self, x: object, ways: set[str | None], words: frozenset[str]) -> object:
        """Return what a name holds, though of a module only the attributes that code mentions."""
        if not isinstance(x, types.ModuleType):
            return x
        self._module(x, None if None in ways or "__dict__" in ways else words)
        return f"module {x.__name__}"

    def _import(self, name: str, level: int, names: dict[str, Any], words: frozenset[str]) -> None:
        with suppress(ImportError):
            name = resolve_name("." * level + name, names.get("__package__"))
            if origin(name) == "user":
                # It must be read before the code first runs.
                import_module(name)
                for module in itertools.accumulate(name.split("."), "{}.{}".format):
                    self._module(sys.modules[module], None if "getattr" in words else words)

    def _module(self, module: Any, words: frozenset[str] | None) -> None:
        """Read some attributes of a module, or all."""
        names, home = vars(module), origin(module.__name__)
        if words is None:
            if home == "user":
                self._namespace(names, module.__name__, names)
        elif home != "standard":
            for name in sorted(words & names.keys()):
                x = names[name]
                if isinstance(x, types.ModuleType):
                    # Modules may import each other, but a path has each word once.
                    self.snapshot.item(names, name)
                    self._module(x, words - {name})
                elif not _is_special(name) and (home == "user" or not callable(x)):
                    self._name(names, module.__name__, name, self.snapshot.item(names, name))

    def _namespace(self, place: object, owner: str, names: Any) -> None:
        """Read all the names of a module, a class or an object, but for Python's own records."""
        self.snapshot.contents(types.MappingProxyType(names))
        for name, x in sorted(names.items(), key=lambda item: str(item[0])):
            is_code = callable(x) or type(x) in _WRAPPERS
            if (
                is_code
                and name not in ("__annotate__", "__annotate_func__")
                or not _is_special(name)
            ):
                self._name(place, owner, name, x)

    def _class(self, x: Any) -> tuple[str, list[Any]]:
        if origin(x.__module__) != "user":
            return f"{release(x.__module__)} {x.__qualname__}", []
        self._namespace(x, f"{x.__module__}.{x.__qualname__}", vars(x))
        return f"class {x.__qualname__}", [self.snapshot.attribute(x, "__bases__"), type(x)]

    def _instance(self, x: Any) -> tuple[str, list[Any]]:
        kind: Any = type(x)
        is_users = origin(kind.__module__) == "user"
        if not is_users and isinstance(x, Enum):
            return x.name, [kind]
        if not is_users and isinstance(getattr(x, "__wrapped__", None), types.FunctionType):
            return "wrapper", [kind, x.__wrapped__]
        if isinstance(x, _CONTAINERS):
            contents = self.snapshot.contents(x)
            held = frozenset(contents) if isinstance(x, set) else tuple(contents)
            return "object", [kind, held, getattr(x, "default_factory", None), *self._fields(x)]
        if _has_only_attributes(kind) and not kind.__itemsize__:
            hooks = "__reduce__", "__reduce_ex__", "__getstate__"
            if is_users or not any(h in vars(base) for base in kind.__mro__[:-1] for h in hooks):
                return "object", [kind, *self._fields(x)]
        elif is_users and (base := next(filter(_VALUES.__contains__, kind.__mro__), None)):
            return "object", [kind, _VALUES[base](x), *self._fields(x)]
        # Only pickling shows what the others hold: an array, a path, a random generator.
        reduced = dispatch_table[kind](x) if kind in dispatch_table else x.__reduce_ex__(4)
        if kind.__hash__ in (None, object.__hash__) and not isinstance(reduced, str):
            self.snapshot.value(partial(pickle.dumps, x))
        return "pickle", [kind, reduced]

    def _fields(self, x: object) -> list[object]:
        """Return the names and the values of an object's attributes, less those that it caches."""
        fields = {}
        if type(x).__dictoffset__:
            names = self.snapshot.attribute(x, "__dict__")
            self.snapshot.contents(types.MappingProxyType(names))
            fields.update(names)
        for base in type(x).__mro__:
            for name, member in vars(base).items():
                if type(member) is cached_property:
                    fields.pop(name, None)
                elif type(member) is types.MemberDescriptorType and "__slots__" in vars(base):
                    fields[name] = self.snapshot.attribute(x, name)
        kept = sorted(name for name in fields if not _is_special(name))
        return [part for name in kept for part in (name, fields[name])]
