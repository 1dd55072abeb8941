"""Runs a layer's forward or backward pass on plain CPU tensors, compiling kernels as needed."""

import ctypes
import functools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch._C._dynamo.guards import _empty_strided_cpu  # twice as quick as the public way
from torch._C._profiler import _RecordFunctionFast
from torch.autograd import profiler
from torch.utils.dlpack import to_dlpack

from poolgen import _ahead, _native
from poolgen._errors import CompileError, Error, ProblemError
from poolgen._kernel import Kernel, compile, failure, loaded
from poolgen._problem import Problem
from poolgen.torch import _stock
from poolgen.torch._expressions import Fusion
from poolgen.torch._fallback import warn
from poolgen.torch._layer import DTYPES, Layer, Sizes
from poolgen.torch._specialise import Extents, Specialiser
from poolgen.torch._teams import teams

_REMEMBERED_CALLS = 4096


class Family(NamedTuple):
    """A problem without its extents."""

    layer: Layer
    dtype: torch.dtype
    direction: str = "forward"
    levels: int = 1
    fusion: Fusion | None = None

    def extents_of(self, maps: Sequence[Sizes]) -> Extents:
        """Each axis has an extent at every level. Unpooling's output varies with its input."""
        output = self.layer.output if self.layer.kind == "unpool" else ()
        return (*zip(*maps, strict=True), *[(size,) for size in output])

    def line(self, pattern: Sequence[Any]) -> str:
        layer = self.layer
        batch, channels, *rest = ["?" if axis is None else str(axis[0]) for axis in pattern]
        spatial, output = rest[: layer.rank], rest[layer.rank :]
        shape = [batch, *spatial, channels] if layer.channels_last else [batch, channels, *spatial]
        keys = {"shape": "x".join(shape), **layer.keys()}
        keys |= {"dtype": DTYPES[self.dtype], "pass": self.direction}
        if output:
            keys["output"] = "x".join(output)
        if self.levels > 1:
            keys["levels"] = self.levels
            for name, axis in zip(("level_heights", "level_widths"), pattern[2:], strict=True):
                if axis is not None:
                    keys[name] = "x".join(map(str, axis))
        if self.fusion:
            keys |= self.fusion.keys(layer)
        return " ".join([layer.kind, *(f"{name}={value}" for name, value in keys.items())])


class Call(NamedTuple):
    """All that follows from a layer and its inputs' shapes."""

    kernel: Kernel | None  # none if there is nothing to write, or an obstacle
    binding: _native.Binding | None
    results: list[tuple[Sizes, Sizes, torch.dtype]]  # shape, strides and type
    obstacle: str


_calls: dict[tuple[Any, ...], Call] = {}
_specialisers: dict[Family, Specialiser] = {}
_kernels: dict[str, Kernel] = {}
_failures: dict[str, str] = {}  # compiling again would only stall again
_tuning: Path | None = None

# Those who hold on to a Call add a function here, which makes them drop it.
forgetters: list[Callable[[], None]] = [_calls.clear]
_ahead.on_load.append(lambda: [forget() for forget in forgetters])


def problems() -> list[str]:
    """The line of each kernel in use, as `poolgen tune` and manifests take them."""
    kernels = [*_kernels.values(), *[call.kernel for call in list(_calls.values())]]
    return list(dict.fromkeys(kernel._compiled_for for kernel in kernels if kernel))


def use_tuning(file: str | os.PathLike[str] | None) -> None:
    """Takes schedules from a tuning file from now on, or from the rules again after None."""
    global _tuning
    if file is not None and not Path(file).is_file():
        raise ProblemError(f"there is no tuning file {file}")
    _tuning = None if file is None else Path(file).absolute()
    for forget in (*forgetters, _specialisers.clear, _kernels.clear, _failures.clear):
        forget()


def save_kernels(
    file: str | os.PathLike[str], *, target: str = "host", any_size: bool = True
) -> None:
    """Compiles the kernels in use into one file, for `load_kernels`. Run the model first.

    With `any_size`, each layer also gets a kernel for every other batch and image size.
    """
    lines = problems()
    for family, specialiser in list(_specialisers.items()) if any_size else []:
        for pattern in specialiser.patterns:
            if family.line(pattern) not in _failures:
                lines.append(family.line([None, pattern[1], *[None] * (len(pattern) - 2)]))
    _ahead.save_kernels(file, lines, target=target, tuning=_tuning, threads=_thread_count())


def prepare(layer: Layer, inputs: Sequence[Tensor], fusion: Fusion | None = None) -> Call:
    """Finds or compiles the kernel of a forward pass."""
    key = (fusion, *_key_of(layer, inputs))
    if call := _calls.get(key):
        return call
    x, shape = inputs[0], _stock.result_shape(layer, inputs)
    maps = [tuple(level.shape) for level in (inputs[:-1] if layer.has_boxes else [x])]
    dtypes = [torch.uint8] if fusion and fusion.gives_flags else layer.result_types(x)
    family = Family(layer, x.dtype, "forward", len(maps), fusion)
    return _new_call(key, family, maps, [(shape, dtype) for dtype in dtypes])


def forward(layer: Layer, inputs: Sequence[Tensor], fusion: Fusion | None = None) -> list[Tensor]:
    """Returns y, and any indices."""
    call = prepare(layer, inputs, fusion)
    if call.obstacle:
        results = [fusion.in_pytorch(layer, inputs)] if fusion else _stock.forward(layer, inputs)
        return _fallen_back(call, layer.kind, results)
    return _run(call, operands_of(layer, inputs, fusion))


def operands_of(
    layer: Layer, inputs: Sequence[Tensor], fusion: Fusion | None = None
) -> list[Tensor]:
    """The inputs as the kernel reads them, copied only where they are not so already."""
    if fusion:
        return [layer.dense(inputs[0]), *fusion.dense(layer, inputs[1:])]
    return [layer.dense(x) for x in inputs]


def prepare_backward(layer: Layer, inputs: Sequence[Tensor], maps: list[Sizes]) -> Call:
    key, dtype = (*_key_of(layer, inputs), "backward", *maps), inputs[0].dtype
    return _calls.get(key) or _new_call(
        key, Family(layer, dtype, "backward", len(maps)), maps, [(shape, dtype) for shape in maps]
    )


def backward(layer: Layer, inputs: Sequence[Tensor], maps: list[Sizes]) -> list[Tensor]:
    """Returns the gradient of each of the forward pass's maps, whose shapes are `maps`."""
    call = prepare_backward(layer, inputs, maps)
    if call.obstacle:
        results = _stock.backward(layer, inputs, maps)
        return _fallen_back(call, f"gradient of {layer.kind}", results)
    return _run(call, operands_of(layer, inputs))


def shortcut(call: Call) -> Callable[[Tensor], Tensor]:
    """The quickest way from x to y. It checks nothing, so it is only for plain CPU tensors with the
    shape and type for which `call` was prepared, and which are dense in its layout."""
    binding, ((shape, strides, dtype),) = call.binding, call.results
    assert binding is not None
    run, address, threads = _address_runner(), ctypes.addressof, torch.get_num_threads

    def pool(x: Tensor) -> Tensor:
        y, team = _empty_strided_cpu(shape, strides, dtype), teams[threads()]
        if profiler._is_profiler_enabled or run(
            address(binding), address(team), x.data_ptr(), y.data_ptr()
        ):  # the long way labels the run, copes with a tensor without memory, and explains errors
            return _run(call, [x.clone() if x._is_zerotensor() else x])[0]
        return y

    return pool


def run_unchecked(call: Call, inputs: Sequence[Tensor]) -> list[Tensor] | None:
    """Like `shortcut`, for any operands but boxes. Returns None if the long way is needed."""
    if profiler._is_profiler_enabled or call.binding is None:
        return None
    outputs = [_empty_strided_cpu(*result) for result in call.results]
    team, operands = teams[torch.get_num_threads()], map(Tensor.data_ptr, (*inputs, *outputs))
    status = _address_runner()(ctypes.addressof(call.binding), ctypes.addressof(team), *operands)
    return None if status else outputs


@functools.cache
def _address_runner() -> Any:
    return _native.runtime().poolgen_python_address_runner()


def _key_of(layer: Layer, inputs: Sequence[Tensor]) -> tuple[Any, ...]:
    return (layer, inputs[0].dtype, *[tensor.shape for tensor in inputs])


def _run(call: Call, operands: Sequence[Tensor]) -> list[Tensor]:
    kernel, binding, results, _ = call
    outputs = [_empty_strided_cpu(*result) for result in results]
    if kernel is not None:
        capsules = [*map(to_dlpack, operands), *map(to_dlpack, outputs)]
        team = teams[torch.get_num_threads()]
        if profiler._is_profiler_enabled:
            with _RecordFunctionFast(f"poolgen::{kernel._compiled_for}"):
                status = kernel._run(binding, team, capsules, None)
        else:
            status = kernel._run(binding, team, capsules, None)
        if status:
            raise failure(status, outputs[0])
    return outputs


def _fallen_back(call: Call, name: str, results: list[Tensor]) -> list[Tensor]:
    """Compiled code counts on the strides that the kernel's results would have had."""
    warn(name, call.obstacle)
    return [
        y.new_empty_strided(shape, strides, dtype=dtype).copy_(y)
        for y, (shape, strides, dtype) in zip(results, call.results, strict=True)
    ]


def _new_call(
    key: tuple[Any, ...],
    family: Family,
    maps: list[Sizes],
    results: list[tuple[Sizes, torch.dtype]],
) -> Call:
    layer, kernel, binding, obstacle = family.layer, None, None, ""
    if any(0 not in shape for shape, _ in results):
        try:
            kernel = _kernel_for(family, family.extents_of(maps))
            binding = kernel._bind(moves_channels=layer.channels_last)
        except Error as error:
            obstacle = f"this problem ({error})"
    strided = [
        (tuple(map(int, shape)), layer.empty(shape, dtype, "meta").stride(), dtype)
        for shape, dtype in results
    ]
    if len(_calls) >= _REMEMBERED_CALLS:
        _calls.clear()
    return _calls.setdefault(key, Call(kernel, binding, strided, obstacle))


def _kernel_for(family: Family, extents: Extents) -> Kernel:
    problem = Problem(family.line(extents))
    if _tuning is None and (kernel := loaded(problem, {"threads": _thread_count()})):
        return kernel
    if family.layer.kind == "unpool":
        family = family._replace(layer=family.layer._replace(output=()))
    line = family.line(_specialisers.setdefault(family, Specialiser()).pattern_for(extents))
    kernel = _compiled(line)
    # Dynamic kernels have lower limits than fixed ones. Planning the exact problem checks those.
    return Kernel(problem, kernel._tables, kernel._options) if kernel.extents else kernel


def _compiled(line: str) -> Kernel:
    if line in _failures:
        raise CompileError(_failures[line])
    if line not in _kernels:
        try:
            _kernels[line] = compile(line, tuning=_tuning, threads=_thread_count())
        except CompileError as error:
            _failures[line] = str(error)
            raise
    return _kernels[line]


def _thread_count() -> int:
    return min(torch.get_num_threads(), _native.MAX_THREADS)
