"""Finds the methods of a module that may call a pooling function, without running them.

It follows the names in their code to functions, and on through those. It may well find too much,
which costs a few microseconds, since only calls that really happen are redirected.
"""

import collections
import contextlib
import functools
import itertools
import re
import types
from collections.abc import Iterator
from typing import Any

import torch
from torch import nn

_FUNCTION = re.compile(
    r"((adaptive_)?(max|avg)_pool|lp_pool|max_unpool)[123]d(_with_indices)?|roi_(align|pool)"
)
_CLASS = re.compile(r"((Adaptive)?(Max|Avg)Pool|LPPool|MaxUnpool)[123]d|RoI(Align|Pool)")
_DEEPEST = 8
_MOST_ITEMS = 64  # of a list or a dict, beyond which it holds data and not functions
_CLOSED_PACKAGES = ("builtins", "numpy", "poolgen", "torch")


def pooling_methods(module: nn.Module) -> tuple[str, ...]:
    """The names of those that pool, other than by calling a child or another such method."""
    classes = [kind for kind in type(module).__mro__ if kind not in (nn.Module, object)]
    # What `self.name` may be, apart from a method.
    attributes = {
        name: value
        for owner in (*reversed(classes), module)
        for name, value in vars(owner).items()
        if (owner is module or not isinstance(value, types.FunctionType))
        and not isinstance(value, property)
        and name != "_modules"
    }
    found = set()
    for kind in classes:
        for name, method in vars(kind).items():
            is_special = name.startswith("__") and name != "__call__"
            if isinstance(method, types.FunctionType) and not is_special:
                # Other methods that name a pooling class only build the model.
                builds = name == "forward" and any(
                    map(_CLASS.fullmatch, _names_in(method.__code__))
                )
                if builds or _Search(attributes).through_code(method, _DEEPEST):
                    found.add(name)
    return tuple(sorted(found))


def pools(function: Any) -> bool:
    return _Search({}).through(function, frozenset(), _DEEPEST)


def names_pooling(text: str) -> bool:
    return bool(_FUNCTION.search(text))


@functools.lru_cache(maxsize=4096)
def _names_in(code: types.CodeType) -> frozenset[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            names |= _names_in(constant)
        elif isinstance(constant, str) and "getattr" in code.co_names:
            # A part of a name, as in getattr(F, f"max_pool{rank}d"), counts as a whole one.
            names.add("max_pool2d" if re.fullmatch(r"\w*pool\w*", constant) else constant)
    return frozenset(names)


class _Search:
    def __init__(self, attributes: dict[str, Any]) -> None:
        self._attributes = attributes
        self._seen: set[tuple[int, frozenset[str]]] = set()

    def through_code(self, function: types.FunctionType, depth: int) -> bool:
        names = _names_in(function.__code__)
        if any(map(_FUNCTION.fullmatch, names)):
            return True
        values = [*_named(function.__globals__, names), *_named(self._attributes, names)]
        values += [function.__defaults__, function.__kwdefaults__]
        for cell in function.__closure__ or ():
            with contextlib.suppress(ValueError):  # it has no value yet
                values.append(cell.cell_contents)
        return any(self.through(value, names, depth - 1) for value in values)

    def through(self, value: Any, names: frozenset[str], depth: int) -> bool:
        """`names` are the attributes that the code which holds this value may take from it."""
        kind = type(value)  # and not isinstance, which would wake lazy objects
        if kind in (types.FunctionType, types.BuiltinFunctionType):
            if _FUNCTION.fullmatch(value.__name__.lstrip("_")):
                return True
            names = frozenset()
        elif kind is str:
            return "getattr" in names and bool(_FUNCTION.fullmatch(value))
        if depth <= 0 or (id(value), names) in self._seen:
            return False
        self._seen.add((id(value), names))
        if kind is types.FunctionType:
            # A decorator of PyTorch's, such as no_grad, takes the module of what it decorates.
            return not _is_closed(value.__module__) and self.through_code(value, depth)
        return any(self.through(part, names, depth - 1) for part in _parts_of(value, names))


def _parts_of(value: Any, names: frozenset[str]) -> Iterator[Any]:
    kind = type(value)
    if kind in (list, tuple, dict, collections.OrderedDict):
        yield from itertools.islice(
            value.values() if isinstance(value, dict) else value, _MOST_ITEMS
        )
    elif kind is functools.partial:
        yield from (value.func, value.args, value.keywords)
    elif kind in (types.MethodType, staticmethod, classmethod):
        yield value.__func__
    elif issubclass(kind, types.ModuleType):
        if not _is_closed(vars(value).get("__name__")):
            yield from _named(vars(value), names)
    elif not issubclass(kind, (nn.Module, torch.Tensor)):
        classes = value.__mro__ if issubclass(kind, type) else kind.__mro__
        for owner in classes:
            if not _is_closed(owner.__module__):
                yield from _named(vars(owner), names | {"__call__"})
        if not issubclass(kind, type) and kind.__dictoffset__:
            yield from _named(vars(value), names)


def _named(table: Any, names: frozenset[str]) -> list[Any]:
    return [table[name] for name in names if name in table]


def _is_closed(module: Any) -> bool:
    return str(module).partition(".")[0] in _CLOSED_PACKAGES
