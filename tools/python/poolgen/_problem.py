"""A problem line, parsed by the runtime: its canonical text and its operands."""

import ctypes
import weakref
from collections.abc import Sequence
from typing import NamedTuple

from poolgen import _native
from poolgen._errors import ProblemError

Shape = tuple[int, ...]


class Operand(NamedTuple):
    """An array that a kernel reads or writes. An extent known only at run time is None."""

    name: str
    dtype: str
    shape: tuple[int | None, ...]


class Problem:
    def __init__(self, line: str) -> None:
        if not isinstance(line, str):
            raise TypeError(f"a problem is a line of text, not {type(line).__name__}")
        if "\0" in line:
            raise ProblemError("the problem line holds a NUL character")
        runtime = _native.runtime()
        self.handle = ctypes.c_void_p()
        _native.call(runtime.poolgen_problem_create, line.encode(errors="replace"), self.handle)
        weakref.finalize(self, runtime.poolgen_problem_destroy, self.handle).atexit = False
        self.text: str = runtime.poolgen_problem_text(self.handle).decode()

        inputs: list[Operand] = []
        outputs: list[Operand] = []
        for index in range(runtime.poolgen_problem_operand_count(self.handle)):
            one, other = self._operand(index, 0), self._operand(index, 1)
            extents = zip(one.shape[: one.rank], other.shape, strict=False)
            shape = tuple(a if a == b else None for a, b in extents)
            operand = Operand(one.name.decode(), _native.DTYPES[one.dtype], shape)
            (outputs if one.is_output else inputs).append(operand)
        self.inputs, self.outputs = tuple(inputs), tuple(outputs)

    def output_shapes(self, input_shapes: Sequence[Shape]) -> list[Shape]:
        boxes = next((shape[0] for shape in input_shapes if len(shape) == 2), 0)
        found = (self._operand(len(self.inputs) + i, boxes) for i in range(len(self.outputs)))
        return [tuple(operand.shape[: operand.rank]) for operand in found]

    def _operand(self, index: int, boxes: int) -> _native.Operand:
        operand = _native.Operand(ctypes.sizeof(_native.Operand))
        _native.call(_native.runtime().poolgen_problem_operand, self.handle, index, boxes, operand)
        return operand
