"""The names that a function's code reads, and whose code is the user's."""

import dis
import sys
import sysconfig
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import PurePath
from types import CodeType
from typing import NamedTuple

# The packages that define a game. They are the user's, even if they are installed.
HOMES = {"__main__"}
# The use of a name in `name += 1`.
COUNTING = "+="

_STANDARD = PurePath(sysconfig.get_path("stdlib"))


class Uses(NamedTuple):
    """What a function does, together with the functions inside it."""

    # For each global name and each cell: the attributes taken from it, and None for any other use.
    globals: dict[str, set[str | None]]
    cells: dict[str, set[str | None]]
    # Each import, with its level.
    imports: list[tuple[str, int]]
    # All its global names and attributes.
    words: frozenset[str]


def _use(name: str, later: list[dis.Instruction]) -> str | None:
    match later:
        case [first, *_] if first.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            return str(first.argval)
        case [step, add, store] if (
            step.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
            and (add.opname == "INPLACE_ADD" or add.argrepr == "+=")
            and store.opname in ("STORE_GLOBAL", "STORE_DEREF")
            and store.argval == name
        ):
            return COUNTING
    return None


@lru_cache(maxsize=1 << 12)
def uses(code: CodeType) -> Uses:
    found, words, rest = Uses({}, {}, [], frozenset()), set[str](), [code]
    for each in rest:
        rest += (inner for inner in each.co_consts if isinstance(inner, CodeType))
        words.update(each.co_names)
        steps = [step for step in dis.get_instructions(each) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            if step.opname == "IMPORT_NAME":
                module, level, taken = step.argval, steps[at - 2].argval, steps[at - 1].argval
                inner = (f"{module}.{name}".lstrip(".") for name in taken or ())
                found.imports.extend((name, level) for name in [module, *inner])
            elif step.opname.startswith("LOAD"):
                is_cell = step.opname.endswith("DEREF")
                if is_cell or step.opname.endswith(("GLOBAL", "GLOBALS", "NAME")):
                    names = found.cells if is_cell else found.globals
                    use = _use(step.argval, steps[at + 1 : at + 4])
                    names.setdefault(step.argval, set()).add(use)
    return found._replace(words=frozenset(words))


@cache
def _origin(package: str) -> str:
    try:
        spec = find_spec(package)
    except (ImportError, ValueError):
        spec = None
    path = PurePath(spec and spec.origin or "")
    if package == "onag":
        return "standard"
    if not {"site-packages", "dist-packages"}.isdisjoint(path.parts):
        return "installed"
    is_standard = str(path) in ("built-in", "frozen") or path.is_relative_to(_STANDARD)
    return "standard" if is_standard else "user"


def origin(module: object) -> str:
    """Return `standard` for Python's own modules and onag's, `installed`, or `user`."""
    package = str(module).partition(".")[0]
    return "user" if package in HOMES else _origin(package)


def release(module: object) -> str:
    """Return what stands for the code of a module that is not the user's."""
    package = str(module).partition(".")[0]
    is_installed = origin(package) == "installed"
    version = vars(sys.modules[package]).get("__version__") if package in sys.modules else None
    return f"{package} {version}" if is_installed else package
