"""poolgen::kernel, the operator that the backend leaves in Inductor's graphs.

It needs no gradient of its own, and takes its layer as one text, so a call is quick.
"""

import ast
import functools
from typing import Any

import torch
from torch import Tensor

from poolgen.torch import _kernels, _stock
from poolgen.torch._expressions import Fusion
from poolgen.torch._layer import Layer

_REMEMBERED = 4096

# Calls that have run before, with None for those that had to copy an input.
_checked: dict[tuple[Any, ...], _kernels.Call | None] = {}
_kernels.forgetters.append(_checked.clear)


def text_of(layer: Layer, fusion: Fusion | None) -> str:
    return repr((tuple(layer), fusion and tuple(fusion)))


@functools.cache
def parse(text: str) -> tuple[Layer, Any]:
    layer, fusion = ast.literal_eval(text)
    return Layer(*layer), fusion and Fusion(*fusion)


def _run(inputs: list[Tensor], extents: list[int], text: str) -> list[Tensor]:
    """`extents` are those of dx in a backward pass, and empty in a forward pass."""
    key = (text, *extents, *[(x.shape, x.stride(), x.dtype) for x in inputs])
    if (call := _checked.get(key)) and (outputs := _kernels.run_unchecked(call, inputs)):
        return outputs

    layer, fusion = parse(text)
    if extents:
        outputs = _kernels.backward(layer, inputs, [tuple(extents)])
        call = _kernels.prepare_backward(layer, inputs, [tuple(extents)])
    else:
        outputs = _kernels.forward(layer, inputs, fusion)
        call = _kernels.prepare(layer, inputs, fusion)
    if key not in _checked and not layer.has_boxes:
        pairs = zip(inputs, _kernels.operands_of(layer, inputs, fusion), strict=True)
        if len(_checked) >= _REMEMBERED:
            _checked.clear()
        _checked[key] = call if all(a.data_ptr() == b.data_ptr() for a, b in pairs) else None
    return outputs


def _fake_run(inputs: list[Tensor], extents: list[int], text: str) -> list[Tensor]:
    layer, fusion = parse(text)
    if extents:
        return [layer.empty(tuple(extents), inputs[0].dtype, "cpu")]
    dtypes = [torch.uint8] if fusion and fusion.gives_flags else layer.result_types(inputs[0])
    return [layer.empty(_stock.result_shape(layer, inputs), dtype, "cpu") for dtype in dtypes]


_library = torch.library.Library("poolgen", "FRAGMENT")
_library.define("kernel(Tensor[] inputs, SymInt[] extents, str text) -> Tensor[]")
_library.impl("kernel", _run, "CPU")
torch.library.register_fake("poolgen::kernel", _fake_run, lib=_library)

KERNEL = torch.ops.poolgen.kernel.default
