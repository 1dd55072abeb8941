"""Connects the kernels to autograd and to torch.compile.

Tracers see the custom operators poolgen::forward and poolgen::backward. Eager calls go round them,
because the dispatcher's trip into Python takes longer than many layers do.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from poolgen.torch import _kernels, _stock
from poolgen.torch._fallback import is_traced, warn
from poolgen.torch._layer import SCHEMA, Layer, Sizes


def apply(layer: Layer, inputs: list[Tensor], needs_gradient: bool) -> Sequence[Tensor]:
    """Takes the operands of the forward pass, with any strides, and returns its outputs."""
    if is_traced(inputs[0]):
        return _forward_operator(inputs, *layer)
    if needs_gradient:
        return _Function.apply(layer, *inputs)
    return _kernels.forward(layer, inputs)


# ---- Gradients ----


def _remember(ctx: Any, layer: Layer, inputs: Sequence[Tensor], outputs: Sequence[Tensor]) -> None:
    maps = inputs[:-1] if layer.has_boxes else inputs[:1]
    ctx.layer, ctx.maps, ctx.inputs = layer, [tuple(x.shape) for x in maps], len(inputs)
    ctx.set_materialize_grads(False)
    if layer.kind == "lp":
        ctx.save_for_backward(inputs[0], outputs[0].clone())  # the next layer may overwrite y
    elif layer.kind == "max":
        ctx.save_for_backward(inputs[0], *outputs[1:])  # x only serves second derivatives
    else:
        ctx.save_for_backward(*inputs[len(maps) :], *outputs[1:])


def _gradients(ctx: Any, dy: Tensor | None) -> list[Tensor | None]:
    gradients: Sequence[Tensor]
    if dy is None:
        gradients = []
    elif ctx.layer.has_boxes and _is_batched(dy):
        warn(f"gradient of {ctx.layer.kind}", "batched gradients")
        gradients = _stock.backward(ctx.layer, [dy, *ctx.saved_tensors], ctx.maps)
    elif ctx.layer.has_boxes:
        found = _box_gradients(ctx, dy)  # under create_graph, a lone one comes without its tuple
        gradients = [found] if isinstance(found, Tensor) else found
    elif torch.is_grad_enabled() or _is_batched(dy):
        gradients = _gradients_in_pytorch(ctx, dy)
    else:
        gradients = _first_gradients(ctx, dy)
    return [*gradients, *[None] * (ctx.inputs - len(gradients))]


def _is_batched(dy: Tensor) -> bool:
    return not torch.compiler.is_compiling() and bool(
        torch._C._functorch.is_legacy_batchedtensor(dy) or torch._C._functorch.is_batchedtensor(dy)
    )


def _first_gradients(ctx: Any, dy: Tensor) -> tuple[Tensor, ...]:
    layer, saved = ctx.layer, ctx.saved_tensors
    if layer.kind == "lp":
        operands = [*saved, dy]
    elif layer.kind == "max":
        operands = [dy, saved[1]] if layer.indices else [saved[0], dy]
    else:
        operands = [dy, *saved]
    if is_traced(dy):
        extents = [extent for shape in ctx.maps for extent in shape]
        return tuple(_backward_operator(operands, extents, *layer))
    return tuple(_kernels.backward(layer, operands, ctx.maps))


_box_gradients = once_differentiable(_first_gradients)  # as torchvision's are


def _gradients_in_pytorch(ctx: Any, dy: Tensor) -> tuple[Tensor, ...]:
    layer, saved, differentiable = ctx.layer, ctx.saved_tensors, torch.is_grad_enabled()
    warn(
        f"gradient of {layer.kind}", "create_graph=True" if differentiable else "batched gradients"
    )
    if layer.kind in ("max", "lp"):
        x, indices = saved[0], None
    else:  # linear, so any x will do
        x = torch.zeros(ctx.maps[0], dtype=dy.dtype, device="cpu", requires_grad=True)
        indices = saved[0] if saved else None
    with torch.enable_grad():
        x = x.view_as(x)  # x's own hooks must not see this gradient too
        y = _stock.window(layer, x, indices)
    return torch.autograd.grad(y, x, dy, create_graph=differentiable)


class _Function(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, layer: Layer, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs = _kernels.forward(layer, inputs)
        _remember(ctx, layer, inputs, outputs)
        return tuple(outputs)

    @staticmethod
    def backward(ctx: Any, dy: Tensor | None, *_: Tensor | None) -> tuple[Tensor | None, ...]:
        return None, *_gradients(ctx, dy)


# ---- The custom operators, whose last arguments are a Layer's fields ----


def _shapes_in(extents: list[int], layer: Layer) -> list[Sizes]:
    axes = layer.rank + 2
    return [tuple(extents[start : start + axes]) for start in range(0, len(extents), axes)]


def _forward(inputs: list[Tensor], *fields: Any) -> list[Tensor]:
    layer = Layer.from_arguments(fields)
    return _kernels.forward(layer, inputs)


def _fake_forward(inputs: list[Tensor], *fields: Any) -> list[Tensor]:
    layer = Layer.from_arguments(fields)
    shape = _stock.result_shape(layer, inputs)
    return [layer.empty(shape, dtype, "cpu") for dtype in layer.result_types(inputs[0])]


def _backward(inputs: list[Tensor], extents: list[int], *fields: Any) -> list[Tensor]:
    layer = Layer.from_arguments(fields)
    return _kernels.backward(layer, inputs, _shapes_in(extents, layer))


def _fake_backward(inputs: list[Tensor], extents: list[int], *fields: Any) -> list[Tensor]:
    layer = Layer.from_arguments(fields)
    return [layer.empty(shape, inputs[0].dtype, "cpu") for shape in _shapes_in(extents, layer)]


def _setup_context(ctx: Any, inputs: tuple[Any, ...], output: list[Tensor]) -> None:
    _remember(ctx, Layer.from_arguments(inputs[1:]), inputs[0], output)


def _differentiate(ctx: Any, gradients: list[Tensor | None]) -> tuple[Any, ...]:
    # The result must be nested as the arguments are, and PyTorch takes [] for a list of tensors.
    # The dispatcher drops those last arguments that have their default values.
    fields = ctx.layer[: len(ctx.needs_input_grad) - 1]
    return _gradients(ctx, gradients[0]), *[[] if field == () else None for field in fields]


_forward_operator = torch.library.custom_op(
    "poolgen::forward",
    _forward,
    mutates_args=(),
    device_types="cpu",
    schema=f"(Tensor[] inputs, {SCHEMA}) -> Tensor[]",
)
_forward_operator.register_fake(_fake_forward)
_forward_operator.register_autograd(_differentiate, setup_context=_setup_context)

_backward_operator = torch.library.custom_op(
    "poolgen::backward",
    _backward,
    mutates_args=(),
    device_types="cpu",
    schema=f"(Tensor[] inputs, SymInt[] extents, {SCHEMA}) -> Tensor[]",
)
_backward_operator.register_fake(_fake_backward)
