"""A problem line, parsed by the runtime: its canonical text and its operands."""

import ctypes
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
        _native.destroy_with(self, runtime.poolgen_problem_destroy, self.handle)
        self.text: str = runtime.poolgen_problem_text(self.handle).decode()
        self.extents: tuple[str, ...] = tuple(
            runtime.poolgen_problem_extent_name(self.handle, index).decode()
            for index in range(runtime.poolgen_problem_extent_count(self.handle))
        )

        inputs: list[Operand] = []
        outputs: list[Operand] = []
        for index in range(runtime.poolgen_problem_operand_count(self.handle)):
            # An axis of boxes shows by changing with their number.
            one, other = self._operand(index, 0), self._operand(index, 1)
            extents = zip(one.shape[: one.rank], other.shape, strict=False)
            shape = tuple(a if a == b != _native.OPEN_EXTENT else None for a, b in extents)
            operand = Operand(one.name.decode(), _native.DTYPES[one.dtype], shape)
            (outputs if one.is_output else inputs).append(operand)
        self.inputs, self.outputs = tuple(inputs), tuple(outputs)

    def output_shapes(self, extents: "ctypes.Array[ctypes.c_int64]", boxes: int) -> list[Shape]:
        describe, shapes = _native.runtime().poolgen_problem_operand_for, []
        operand = _native.Operand(ctypes.sizeof(_native.Operand))
        for index in range(len(self.inputs), len(self.inputs) + len(self.outputs)):
            _native.call(describe, self.handle, index, extents, len(extents), boxes, operand)
            shapes.append(tuple(operand.shape[: operand.rank]))
        return shapes

    def _operand(self, index: int, boxes: int) -> _native.Operand:
        operand = _native.Operand(ctypes.sizeof(_native.Operand))
        _native.call(_native.runtime().poolgen_problem_operand, self.handle, index, boxes, operand)
        return operand
