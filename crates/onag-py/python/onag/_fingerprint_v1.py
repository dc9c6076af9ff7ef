"""What version 1 of a sweep's checkpoint records of its Python objects, and what that proves."""

import hashlib
import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from numbers import Number
from pickle import PicklingError
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any

from . import _core, _pickling
from ._adapting import Callback
from ._bytecode import origin, uses
from ._ruleset import AnyRuleset


def _names(code: CodeType) -> set[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _parts(x: Any, home: str | None) -> list[object]:
    """Return what decides how code behaves. Only the code of the `home` module is followed."""
    match x:
        case tuple():
            return list(x)
        case partial():
            return [x.func, x.args, tuple(x.keywords.items())]
        case MethodType():
            return [x.__func__, x.__self__]
        case CodeType():
            return [x.co_code, x.co_names, x.co_consts]
        case FunctionType() if home in (None, x.__module__):
            cells = []
            for cell in x.__closure__ or ():
                with suppress(ValueError):
                    cells.append(cell.cell_contents)
            named = [x.__globals__.get(name) for name in sorted(_names(x.__code__))]
            defaults = x.__defaults__, tuple((x.__kwdefaults__ or {}).items())
            return [x.__code__, *defaults, *cells, *named]
        case AnyRuleset():
            return [type(x)]
        case type() if issubclass(x, AnyRuleset):
            own = [vars(base) for base in x.__mro__ if not base.__module__.startswith("onag")]
            return [body[name] for body in own for name in sorted(body) if name[:2] != "__"]
    return []


def _code(x: object, seen: dict[int, object], home: str | None = None) -> Iterator[str]:
    """Yield the constants in and around code. Lists and dicts are left out: many are caches."""
    if isinstance(x, str | bytes | Number | range | AnyRuleset):
        yield repr(x) if type(x).__repr__ is not object.__repr__ else ""
    elif isinstance(x, _core.Object):
        yield str(x)
    elif isinstance(x, frozenset):
        yield from sorted(map(repr, x))
    if id(x) not in seen:
        seen[id(x)] = x
        parts = _parts(x, home)
        home = x.__module__ if inspect.isfunction(x) and home is None else home
        for part in parts:
            yield from _code(part, seen, home)


def _description(x: object, seen: dict[int, object]) -> str:
    if isinstance(x, list | tuple):
        return str([_description(each, seen) for each in x])
    if isinstance(x, Callback):
        name = getattr(x.function, "__qualname__", type(x.function).__qualname__)
        return str([name, *_code(x.function, seen)])
    held = _core.hold(x)
    with suppress(PicklingError):
        *structure, states = _pickling.structure(held)
        return str([*structure, *_code(tuple(states.values()), seen)])
    return str(held)


def _is_covered(x: object) -> bool:
    """Return whether the description says all that there is to say of something that it met."""
    if isinstance(x, FunctionType):
        return origin(x.__module__) != "user" or not any(
            level or origin(name.partition(".")[0]) == "user"
            for name, level in uses(x.__code__).imports
        )
    if isinstance(x, type | ModuleType):
        home = x.__name__ if isinstance(x, ModuleType) else x.__module__
        return origin(home) != "user" or isinstance(x, type) and issubclass(x, AnyRuleset)
    plain = str, bytes, Number, range, tuple, frozenset, partial, MethodType, BuiltinFunctionType
    # Every game's class has the `abc` module's record of its subclasses.
    return type(x).__module__ == "_abc" or isinstance(
        x, (*plain, NoneType, CodeType, AnyRuleset, _core.Object)
    )


def objection(objects: Iterable[object], recorded: str) -> str | None:
    """Return why the objects may not be those that were recorded, if they may not."""
    seen: dict[int, object] = {}
    if hashlib.sha256(_description(list(objects), seen).encode()).hexdigest() != recorded:
        return "its positions or its code changed since the sweep began"
    # Only the functions of one module were read.
    homes = {x.__module__ for x in seen.values() if isinstance(x, FunctionType)}
    if sum(origin(home) == "user" for home in homes) > 1 or not all(
        map(_is_covered, seen.values())
    ):
        return "an earlier onag began it, which did not record all that its code reads"
    return None
