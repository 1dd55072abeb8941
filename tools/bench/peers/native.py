"""Loads the contenders under native/ and hands them layers. The structs mirror native/job.h."""

import ctypes
import functools
import math
import platform
import sys
import weakref
from collections.abc import Sequence
from ctypes import c_double, c_int64, c_void_p
from pathlib import Path
from typing import Any

from torch import Tensor

from peers import debian
from peers.cases import Case
from peers.errors import ToolError, TooSlowError, UnsupportedError
from peers.toolchain import NATIVE, Word, compile_cached, cpu_name

_KINDS = ("max", "avg", "subsample", "roi_align")
_TYPES = ("f32", "f16", "bf16", "u8", "i8")
_NUMBERS = (
    *("kind", "type", "rank", "channels_last", "backward", "batch", "channels"),
    *("counts_padding", "zero_point", "boxes", "samples", "aligned"),
)
_AXES = ("input", "output", "kernel", "stride", "dilation", "pad_before", "pad_after")


class Layer(ctypes.Structure):
    _fields_ = (
        *((name, c_int64) for name in _NUMBERS),
        ("box_scale", c_double),
        ("radians_per_unit", c_double),
        *((name, c_int64 * 3) for name in _AXES),
    )


class Outcome(ctypes.Structure):
    _fields_ = (("unsupported", c_int64), ("message", ctypes.c_char * 512))


def call(function: Any, result_type: Any, *arguments: object) -> Any:
    """Calls a function whose last parameter is an Outcome. Python's integers go as 64 bits."""
    outcome = Outcome()
    function.restype = result_type
    widened = (c_int64(value) if isinstance(value, int) else value for value in arguments)
    result = function(*widened, ctypes.byref(outcome))
    if outcome.message:
        error = UnsupportedError if outcome.unsupported else ToolError
        raise error(" ".join(outcome.message.decode(errors="replace").split()))
    return result


def pointers(tensors: Sequence[Tensor]) -> ctypes.Array[c_void_p]:
    return (c_void_p * len(tensors))(*(tensor.data_ptr() for tensor in tensors))


class Job:
    """A Timer whose loop is in C++. Its maker takes `arguments`, the operands and the threads."""

    def __init__(
        self, maker: Any, arguments: Sequence[object], operands: Sequence[Tensor], threads: int
    ) -> None:
        self._operands = operands  # the job points into them
        self.handle = c_void_p(call(maker, c_void_p, *arguments, pointers(operands), threads))
        weakref.finalize(self, _loop().free_job, self.handle)

    def __call__(self, repeats: int) -> float:
        return float(call(_loop().time_job, c_double, self.handle, repeats))

    def run_within(self, seconds: float) -> None:
        """Runs once, unless that takes longer. Only a job with one thread may have a limit."""
        if math.isinf(seconds):
            self(1)
        elif not call(_loop().run_within, c_int64, self.handle, math.ceil(seconds * 1e6)):
            raise TooSlowError(seconds)


def load(name: str, *arguments: Word) -> ctypes.CDLL:
    path = compile_cached(f"{name}.so", ["-shared", NATIVE / f"{name}.cpp", *arguments])
    try:
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise ToolError(f"cannot load {name}: {error}") from None


@functools.cache
def _loop() -> ctypes.CDLL:
    return load("job")


def _load_conda_peer(name: str, headers: str, library: str) -> ctypes.CDLL:
    include, lib = Path(sys.prefix, "include", headers), Path(sys.prefix, "lib")
    return load(name, "-isystem", include, "-Xlinker", f"-rpath={lib}", f"{lib}/lib{library}.so")


@functools.cache
def onednn() -> ctypes.CDLL:
    return _load_conda_peer("onednn", "", "dnnl")


@functools.cache
def ort() -> ctypes.CDLL:
    return _load_conda_peer("ort", "onnxruntime/core/session", "onnxruntime")


@functools.cache
def xnnpack() -> ctypes.CDLL:
    return load("xnnpack", *debian.xnnpack_flags(platform.machine()))


@functools.cache
def plain_loop(march: str) -> ctypes.CDLL:
    # The CPU's name keeps machines that share a cache from sharing what -march=native made.
    return load("plain_loop", "-O3", f"-march={march}", f"-DCOMPILED_ON={cpu_name()}")


def version_of(library: ctypes.CDLL) -> str:
    library.peer_version.restype = ctypes.c_char_p
    return str(library.peer_version().decode())


def describe(case: Case) -> Layer:
    """The case in the terms of libraries that have neither a ceiling nor adaptive windows."""
    problem = case.problem.with_even_windows()
    if problem.op not in _KINDS or problem.dtype not in _TYPES:
        raise UnsupportedError("no such operator")
    if (problem.indices and not problem.backward) or not (problem.kernel or problem.is_roi):
        raise UnsupportedError("no indices or uneven windows")
    if problem.levels > 1 or problem.has_roi_options:
        raise UnsupportedError("no pyramids, maxima of samples or other borders")
    unit = math.radians(1) if problem.angle_unit == "degrees" else 1
    overhang = () if problem.is_roi else problem.overhang(case.pooled_size)
    if problem.counts_padding and any(overhang):
        raise UnsupportedError("the overhang would be counted as padding")

    def axes(sizes: Sequence[int], fill: int = 1) -> tuple[int, ...]:
        return (fill,) * (3 - len(sizes)) + tuple(sizes)

    return Layer(
        *(_KINDS.index(problem.op), _TYPES.index(problem.dtype), problem.rank),
        *(problem.channels_last, problem.backward, *problem.shape[:2], problem.counts_padding),
        *(problem.in_zero, problem.boxes, problem.samples, problem.aligned, problem.scale),
        problem.rotated * (-unit if problem.clockwise else unit),
        *map(axes, (problem.spatial, case.pooled_size, problem.kernel, problem.stride)),
        *(axes(problem.dilation), axes(problem.pad, 0)),
        axes([pad + extra for pad, extra in zip(problem.pad, overhang, strict=True)], 0),
    )
