"""Asks poolgen's own parser about a problem line, through the runtime that lies in the prefix."""

import ctypes
import functools
from pathlib import Path


class _Operand(ctypes.Structure):
    _fields_ = (
        ("struct_size", ctypes.c_size_t),
        ("name", ctypes.c_char_p),
        ("dtype", ctypes.c_int32),
        ("is_output", ctypes.c_int32),
        ("rank", ctypes.c_int32),
        ("shape", ctypes.c_int64 * 8),
        ("bytes", ctypes.c_size_t),
    )


_MESSAGE_BYTES = 2048


def refusal(line: str) -> str:
    """Why the line is not a valid problem, or nothing if it is one."""
    return _parsed(line)[0]


def operands_of(line: str) -> dict[str, bool]:
    """The names of a valid problem's operands in order, and whether each is an output."""
    return _parsed(line)[1]


@functools.cache
def _runtime() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).parents[2] / "poolgen-python.so"))


@functools.cache
def _parsed(line: str) -> tuple[str, dict[str, bool]]:
    runtime = _runtime()
    problem, message = ctypes.c_void_p(), ctypes.create_string_buffer(_MESSAGE_BYTES)
    if runtime.poolgen_problem_create(line.encode(), ctypes.byref(problem), message):
        return message.value.decode(errors="replace"), {}
    operands = {}
    for index in range(runtime.poolgen_problem_operand_count(problem)):
        operand = _Operand(ctypes.sizeof(_Operand))
        runtime.poolgen_problem_operand(
            problem, ctypes.c_size_t(index), ctypes.c_int64(0), ctypes.byref(operand), None
        )
        operands[operand.name.decode()] = bool(operand.is_output)
    runtime.poolgen_problem_destroy(problem)
    return "", operands
