"""cuDNN's pooling, called directly, since PyTorch uses kernels of its own instead."""

import ctypes
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_double, c_float, c_int, c_size_t, c_void_p

from torch import Tensor

from gpu_bundle.device import Call
from peers.errors import ToolError, UnsupportedError
from peers.problem import Problem

# From cudnn_graph.h and cudnn_ops.h.
_TYPES = {"f32": 0, "f64": 1, "f16": 2, "i8": 3, "u8": 6, "bf16": 9}
_MAX = 0
_AVERAGES = {"padded": 1, "valid": 2}


def _ints(values: Sequence[int]) -> "ctypes.Array[c_int]":
    return (c_int * len(values))(*values)


def _open() -> ctypes.CDLL:
    """Importing PyTorch has loaded the copy that it ships, and these names find that one first."""
    complaints = []
    for name in ("libcudnn.so.9", "libcudnn.so.8"):
        try:
            return ctypes.CDLL(name)
        except OSError as error:
            complaints.append(str(error))
    raise ToolError(complaints[0])


class Cudnn:
    """Descriptors are small, and stay until the process ends."""

    def __init__(self, stream: int) -> None:
        self._api = _open()
        self._api.cudnnGetVersion.restype = c_size_t
        self._api.cudnnGetErrorString.restype = c_char_p
        self.version = str(self._api.cudnnGetVersion())
        self._handle = self._create("cudnnCreate")
        self._call("cudnnSetStream", self._handle, c_void_p(stream))

    def _call(self, name: str, *arguments: object) -> None:
        if not hasattr(self._api, name):
            raise ToolError(f"this cuDNN has no {name}")
        if status := getattr(self._api, name)(*arguments):
            said = f"{name} gave {self._api.cudnnGetErrorString(status).decode()}"
            raise UnsupportedError(said) if "NOT_SUPPORTED" in said else ToolError(said)

    def _create(self, name: str) -> c_void_p:
        handle = c_void_p()
        self._call(name, byref(handle))
        return handle

    def _describe(self, tensor: Tensor, dtype: str) -> tuple[c_void_p, c_void_p]:
        view = tensor.unsqueeze(2) if tensor.dim() == 3 else tensor
        descriptor = self._create("cudnnCreateTensorDescriptor")
        geometry = (view.dim(), _ints(view.shape), _ints(view.stride()))
        self._call("cudnnSetTensorNdDescriptor", descriptor, _TYPES[dtype], *geometry)
        return descriptor, c_void_p(tensor.data_ptr())

    def bind(self, problem: Problem, tensors: dict[str, Tensor], keeps_nan: bool) -> Call:
        """A call that has run once. The output's shape alone tells cuDNN of ceil_mode."""
        problem = problem.with_even_windows()
        if not problem.kernel or problem.is_dilated or problem.divisor not in _AVERAGES:
            raise UnsupportedError("it has no adaptive windows, dilation or chosen divisor")
        if problem.indices and not problem.backward:
            raise UnsupportedError("its pooling call writes no indices")
        if problem.in_zero and problem.counts_padding:
            raise UnsupportedError("it has no zero points")
        flat = int(problem.rank == 1)  # it needs two axes
        window = ((1,) * flat + problem.kernel, (0,) * flat + problem.pad)
        geometry = [_ints(sizes) for sizes in (*window, (1,) * flat + problem.stride)]
        mode = _MAX if problem.op == "max" else _AVERAGES[problem.divisor]
        pooling = self._create("cudnnCreatePoolingDescriptor")
        options = (mode, int(keeps_nan), problem.rank + flat)
        self._call("cudnnSetPoolingNdDescriptor", pooling, *options, *geometry)

        names = ("y", "dy", "x", "dx") if problem.backward else ("x", "y")
        *inputs, output = (self._describe(tensors[name], problem.dtype) for name in names)
        scale = c_double if problem.dtype == "f64" else c_float
        sources = (part for described in inputs for part in described)
        arguments = (self._handle, pooling, byref(scale(1)), *sources, byref(scale(0)), *output)
        name = "cudnnPoolingBackward" if problem.backward else "cudnnPoolingForward"
        self._call(name, *arguments)
        return lambda: self._call(name, *arguments)
