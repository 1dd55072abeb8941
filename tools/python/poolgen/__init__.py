"""Pooling kernels compiled for one layer each, on NumPy or any DLPack array.

    pool = poolgen.compile("max shape=1x64x112x112 kernel=3x3 stride=2 pad=1")
    y = pool(x)

`poolgen.torch` has modules for PyTorch, which nothing else here imports.
"""

import importlib
from typing import TYPE_CHECKING, Any

from poolgen._errors import (
    BadBoxError,
    BadIndexError,
    CompileError,
    Error,
    OperandError,
    ProblemError,
)

if TYPE_CHECKING:
    from poolgen._ahead import load_kernels, save_kernels
    from poolgen._kernel import Kernel, compile
    from poolgen._problem import Operand

__all__ = [
    "BadBoxError",
    "BadIndexError",
    "CompileError",
    "Error",
    "Kernel",
    "Operand",
    "OperandError",
    "ProblemError",
    "compile",
    "load_kernels",
    "save_kernels",
]

# The `poolgen` command starts through this package, and should not wait for NumPy to load.
_HOMES = {
    "Kernel": "_kernel",
    "compile": "_kernel",
    "Operand": "_problem",
    "load_kernels": "_ahead",
    "save_kernels": "_ahead",
}


def __getattr__(name: str) -> Any:
    if name == "torch":
        return importlib.import_module("poolgen.torch")
    if name not in _HOMES:
        raise AttributeError(f"module 'poolgen' has no attribute {name!r}")
    return getattr(importlib.import_module(f"poolgen.{_HOMES[name]}"), name)
