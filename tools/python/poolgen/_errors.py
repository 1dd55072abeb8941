"""The exceptions that the package raises."""

from typing import Any


class Error(RuntimeError):
    """The base of all of poolgen's exceptions."""


class ProblemError(Error, ValueError):
    """The problem line, or an option given with it, is wrong."""


class CompileError(Error):
    """The problem is valid, but its kernel could not be built or loaded."""


class OperandError(Error, ValueError):
    """An array does not fit the kernel. Nothing has been written."""


class BadBoxError(Error, ValueError):
    """A box was bad and gave zeros. `result` is what the call would have returned."""

    result: Any = None


class BadIndexError(Error, IndexError):
    """An index lay outside its plane and was skipped. `result` is as for BadBoxError."""

    result: Any = None
