"""Other libraries' arrays: lending them as DLPack capsules, and making outputs of their kind."""

import math
import sys
import types
from collections.abc import Callable
from typing import Any

import numpy as np

from poolgen._errors import OperandError
from poolgen._problem import Operand, Shape

_LINE_BYTES = 64
_LARGE_BYTES = 1 << 20
_TYPE_NAMES = {
    "f16": "float16",
    "bf16": "bfloat16",
    "f32": "float32",
    "f64": "float64",
    "i8": "int8",
    "i16": "int16",
    "i32": "int32",
    "i64": "int64",
    "u8": "uint8",
    "u16": "uint16",
    "u32": "uint32",
}
_NUMPY_TYPES = {
    dtype: np.dtype("uint16" if dtype == "bf16" else name) for dtype, name in _TYPE_NAMES.items()
}


def _lend_any(array: Any) -> Any:
    return array.__dlpack__(max_version=(1, 0))


class _Lenders(dict[type, Callable[[Any], Any]]):
    """The quickest way from each type of array to a capsule. If it raises, capsule_of decides."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        torch = sys.modules.get("torch")
        if torch is None or kind is not torch.Tensor:
            return self.setdefault(kind, _lend_any)
        to_dlpack = torch.utils.dlpack.to_dlpack  # Tensor.__dlpack__ takes twenty times as long

        def lend(x: Any) -> Any:
            if x.requires_grad or x.is_neg():
                raise BufferError
            return to_dlpack(x)

        return self.setdefault(kind, lend)


lenders = _Lenders()
if np.lib.NumpyVersion(np.__version__) < "2.1.0":  # it knows no max_version
    lenders[np.ndarray] = np.ndarray.__dlpack__


def capsule_of(array: Any, operand: Operand, is_output: bool) -> Any:
    """Handles every kind of array, and says what is wrong with one that cannot be lent."""
    if not hasattr(array, "__dlpack__"):
        raise TypeError(
            f"{operand.name} is a {type(array).__name__}; pass a NumPy array, or another that has"
            " __dlpack__"
        )
    if hasattr(array, "is_neg") and array.is_neg():
        raise OperandError(
            f"{operand.name} is negated lazily, so its memory does not hold its values; call"
            " resolve_neg() on it"
        )
    if isinstance(array, np.ndarray):
        if operand.dtype == "bf16" and array.dtype.name == "bfloat16":
            array = array.view(np.uint16)
        if not array.flags.writeable:
            if is_output:
                raise OperandError(
                    f"{operand.name} is read-only; give a writable array for each output"
                )
            array = _unlocked(array)
    try:
        try:
            return _lend_any(array)
        except TypeError:  # from before DLPack 1
            return array.__dlpack__()
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise OperandError(f"{operand.name} cannot be passed through DLPack: {error}") from None


def _unlocked(array: Any) -> Any:
    """A view that claims to be writable, as NumPy lends no other before version 2.1."""
    interface = {**array.__array_interface__, "data": (array.ctypes.data, False)}
    return np.asarray(types.SimpleNamespace(__array_interface__=interface, owner=array))


def empty_like(model: Any, shape: Shape, dtype: str) -> Any:
    """A PyTorch tensor for a tensor, and otherwise a NumPy array."""
    if type(model) is np.ndarray:
        if dtype == "bf16" and model.dtype.name == "bfloat16":
            return _aligned(shape, model.dtype)
    elif (torch := sys.modules.get("torch")) and isinstance(model, torch.Tensor):
        return torch.empty(shape, dtype=getattr(torch, _TYPE_NAMES[dtype]), device="cpu")
    return _aligned(shape, np.dtype(_NUMPY_TYPES[dtype]))


def _aligned(shape: Shape, dtype: Any) -> Any:
    """A large array starts on a cache line, where a kernel can write it past the caches."""
    size = math.prod(shape) * dtype.itemsize
    if size < _LARGE_BYTES:
        return np.empty(shape, dtype)
    room = np.empty(size + _LINE_BYTES, np.uint8)
    start = -room.ctypes.data % _LINE_BYTES
    return room[start : start + size].view(dtype).reshape(shape)
