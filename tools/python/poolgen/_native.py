"""The C runtime and binding.c, through ctypes: their structs, functions and statuses."""

import ctypes
import functools
import weakref
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_size_t, c_void_p, py_object
from pathlib import Path
from typing import Any

from poolgen import _errors, _install

# In the order of poolgen_dtype.
DTYPES = ("f32", "f16", "bf16", "u8", "i8", "f64", "i32", "i64", "u32", "u16", "i16")
MAX_THREADS = 256
OPEN_EXTENT = -1

_EXCEPTIONS: dict[int, type[Exception]] = {
    1: _errors.OperandError,
    2: _errors.ProblemError,
    5: _errors.BadBoxError,
    6: _errors.BadIndexError,
    8: MemoryError,
}


class Message(ctypes.Structure):
    _fields_ = (("text", ctypes.c_char * 2048),)


class Operand(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("name", c_char_p),
        ("dtype", c_int32),
        ("is_output", c_int32),
        ("rank", c_int32),
        ("shape", c_int64 * 8),
        ("bytes", c_size_t),
    )


class Binding(ctypes.Structure):
    _fields_ = (("plan", c_void_p), ("bf16_operands", c_int32), ("moves_channels", c_int32))


class Threads(ctypes.Structure):
    _fields_ = (("count", c_int32), ("parallel_for", c_void_p), ("context", c_void_p))


_HANDLE = POINTER(c_void_p)
_NUMBERS = POINTER(c_int64)
_MESSAGE = POINTER(Message)
# The result's type, then the arguments'.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "poolgen_problem_create": (c_int32, c_char_p, _HANDLE, _MESSAGE),
    "poolgen_problem_destroy": (None, c_void_p),
    "poolgen_problem_text": (c_char_p, c_void_p),
    "poolgen_problem_extent_count": (c_size_t, c_void_p),
    "poolgen_problem_extent_name": (c_char_p, c_void_p, c_size_t),
    "poolgen_problem_operand_count": (c_size_t, c_void_p),
    "poolgen_problem_operand": (c_int32, c_void_p, c_size_t, c_int64, POINTER(Operand), _MESSAGE),
    "poolgen_problem_operand_for": (
        c_int32,
        c_void_p,
        c_size_t,
        _NUMBERS,
        c_size_t,
        c_int64,
        POINTER(Operand),
        _MESSAGE,
    ),
    "poolgen_plan_create": (c_int32, c_void_p, _HANDLE, c_size_t, c_void_p, _HANDLE, _MESSAGE),
    "poolgen_plan_destroy": (None, c_void_p),
    "poolgen_pool_create": (c_int32, c_int32, _HANDLE, _MESSAGE),
    "poolgen_python_address_runner": (py_object,),
    "poolgen_python_message": (c_char_p,),
    "poolgen_python_plan_problem": (c_char_p, c_void_p),
    "poolgen_python_plan_schedule": (c_char_p, c_void_p),
    "poolgen_python_plan_target": (c_char_p, c_void_p),
    "poolgen_python_target_name": (c_char_p, c_size_t),
    "poolgen_python_target_runs": (c_int32, c_size_t),
    "poolgen_python_read_extents": (c_int32, POINTER(Binding), py_object, _NUMBERS, _NUMBERS),
    "poolgen_python_run": (c_int32, POINTER(Binding), POINTER(Threads), py_object, _NUMBERS),
}


def helper(name: str) -> Path:
    return _install.prefix() / "libexec/poolgen" / name


@functools.cache
def runtime() -> ctypes.PyDLL:
    """Calls into it keep the GIL, which poolgen_python_run releases by itself."""
    try:
        library = ctypes.PyDLL(str(helper("poolgen-python.so")))
    except OSError as error:
        raise _errors.CompileError(f"cannot load poolgen's runtime: {error}") from None
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def address_of(function: Any) -> int | None:
    return ctypes.cast(function, c_void_p).value


def destroy_with(owner: object, destroy: Any, handle: c_void_p) -> None:
    finalizer: Any = weakref.finalize(owner, destroy, handle)
    finalizer.atexit = False  # a daemon thread may still be using the handle


def exception_for(status: int, text: bytes) -> Exception:
    return _EXCEPTIONS.get(status, _errors.Error)(text.decode(errors="replace"))


def call(function: Any, *arguments: Any) -> None:
    """Calls a function whose last parameter is a message, and raises if it fails."""
    message = Message()
    if status := function(*arguments, message):
        raise exception_for(status, message.text)
