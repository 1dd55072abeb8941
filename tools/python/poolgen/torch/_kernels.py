"""Runs a layer's forward or backward pass on plain CPU tensors, compiling kernels as needed."""

import contextlib
import ctypes
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.dlpack import to_dlpack

from poolgen import _native, _threads
from poolgen._errors import ProblemError
from poolgen._kernel import Kernel, compile, failure
from poolgen.torch._layer import DTYPES, Layer, Sizes
from poolgen.torch._specialise import Extents, Specialiser

_REMEMBERED_CALLS = 4096


class _Call(NamedTuple):
    """All that follows from a layer and its inputs' shapes."""

    kernel: Kernel | None  # none if there is nothing to write
    binding: _native.Binding | None
    results: list[tuple[Sizes, Sizes, torch.dtype]]  # shape, strides and type


class _Teams(dict[int, _native.Threads]):
    """PyTorch's own OpenMP threads. They spin between operators, and would starve any others."""

    is_forked = False

    def __missing__(self, count: int) -> _native.Threads:
        team = None
        if count > 1 and not self.is_forked and torch.backends.openmp.is_available():
            with contextlib.suppress(AttributeError, OSError):
                team = _native.Threads(
                    min(count, _native.MAX_THREADS),
                    _native.address_of(_native.runtime().poolgen_python_openmp_for),
                    _native.address_of(ctypes.CDLL(torch._C.__file__).GOMP_parallel),
                )
        return self.setdefault(count, team or _threads.pools[min(count, _native.MAX_THREADS)])

    def leave_parent(self) -> None:
        """GNU OpenMP hangs in the child of a fork."""
        self.is_forked = True
        self.clear()


_teams = _Teams()
os.register_at_fork(after_in_child=_teams.leave_parent)

_calls: dict[tuple[Any, ...], _Call] = {}
_specialisers: dict[tuple[Any, ...], Specialiser] = {}
_kernels: dict[str, Kernel] = {}
_tuning: Path | None = None


def problems() -> list[str]:
    """The line of each kernel in use, as `poolgen tune` and manifests take them."""
    return list(dict.fromkeys(kernel.problem for kernel in list(_kernels.values())))


def use_tuning(file: str | os.PathLike[str] | None) -> None:
    """Takes schedules from a tuning file from now on, or from the rules again after None."""
    global _tuning
    if file is not None and not Path(file).is_file():
        raise ProblemError(f"there is no tuning file {file}")
    _tuning = None if file is None else Path(file).absolute()
    for table in (_calls, _specialisers, _kernels):
        table.clear()


def forward(layer: Layer, inputs: Sequence[Tensor]) -> list[Tensor]:
    """Returns y, and any indices."""
    x = inputs[0]
    key = (layer, x.dtype, x.shape) if len(inputs) == 1 else _key_of(layer, inputs)
    call = _calls.get(key)
    if call is None:
        shape = layer.result_shape(inputs)
        maps = [tuple(level.shape) for level in (inputs[:-1] if layer.has_boxes else [x])]
        results = [(shape, dtype) for dtype in layer.result_types(x)]
        call = _prepare(key, layer, "forward", maps, results)
    return _run(call, layer, inputs)


def backward(layer: Layer, inputs: Sequence[Tensor], maps: list[Sizes]) -> list[Tensor]:
    """Returns the gradient of each of the forward pass's maps, whose shapes are `maps`."""
    key = (*_key_of(layer, inputs), "backward", *maps)
    call = _calls.get(key) or _prepare(
        key, layer, "backward", maps, [(shape, inputs[0].dtype) for shape in maps]
    )
    return _run(call, layer, inputs)


def _key_of(layer: Layer, inputs: Sequence[Tensor]) -> tuple[Any, ...]:
    return (layer, inputs[0].dtype, *[tensor.shape for tensor in inputs])


def _run(call: _Call, layer: Layer, inputs: Sequence[Tensor]) -> list[Tensor]:
    kernel, binding, results = call
    empty = inputs[0].new_empty_strided
    outputs = [empty(shape, strides, dtype=dtype) for shape, strides, dtype in results]
    if kernel is not None:
        capsules = [*map(to_dlpack, map(layer.dense, inputs)), *map(to_dlpack, outputs)]
        if status := kernel._run(binding, _teams[torch.get_num_threads()], capsules, None):
            raise failure(status, outputs[0])
    return outputs


def _prepare(
    key: tuple[Any, ...],
    layer: Layer,
    direction: str,
    maps: list[Sizes],
    results: list[tuple[Sizes, torch.dtype]],
) -> _Call:
    kernel = binding = None
    if any(0 not in shape for shape, _ in results):
        kernel = _kernel_for(layer, DTYPES[results[0][1]], direction, maps)
        binding = kernel._bind(moves_channels=layer.channels_last)
    strided = [
        (shape, layer.empty(shape, dtype, "meta").stride(), dtype) for shape, dtype in results
    ]
    if len(_calls) >= _REMEMBERED_CALLS:
        _calls.clear()
    return _calls.setdefault(key, _Call(kernel, binding, strided))


def _kernel_for(layer: Layer, dtype: str, direction: str, maps: list[Sizes]) -> Kernel:
    # Each axis has an extent at every level. Unpooling's output varies with its input.
    extents: Extents = tuple(zip(*maps, strict=True))
    if layer.kind == "unpool":
        extents += tuple((size,) for size in layer.output)
        layer = layer._replace(output=())
    specialiser = _specialisers.setdefault((layer, dtype, direction, len(maps)), Specialiser())
    line = _line_of(layer, specialiser.pattern_for(extents), len(maps))
    line += f" dtype={dtype} pass={direction}"
    if (kernel := _kernels.get(line)) is None:
        threads = min(torch.get_num_threads(), _native.MAX_THREADS)
        kernel = _kernels[line] = compile(line, tuning=_tuning, threads=threads)
    return kernel


def _line_of(layer: Layer, pattern: Sequence[Any], levels: int) -> str:
    batch, channels, *rest = ["?" if axis is None else str(axis[0]) for axis in pattern]
    spatial, output = rest[: layer.rank], rest[layer.rank :]
    shape = [batch, *spatial, channels] if layer.channels_last else [batch, channels, *spatial]
    keys = {"shape": "x".join(shape), **layer.keys()}
    if output:
        keys["output"] = "x".join(output)
    if levels > 1:
        keys["levels"] = levels
        for name, axis in zip(("level_heights", "level_widths"), pattern[2:], strict=True):
            if axis is not None:
                keys[name] = "x".join(map(str, axis))
    return " ".join([layer.kind, *(f"{name}={value}" for name, value in keys.items())])
