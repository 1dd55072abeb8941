"""Each layer from PyTorch's own operators, with the same operands as its kernel has.

It stands in for a kernel that cannot be had, so the other pass may well be a kernel.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from poolgen.torch._layer import Layer, Sizes
from poolgen.torch._sampling import align


def result_shape(layer: Layer, inputs: Sequence[Tensor]) -> Sizes:
    x = inputs[0]
    if layer.has_boxes or layer.kind == "unpool":
        return ((inputs[-1] if layer.has_boxes else x).shape[0], x.shape[1], *layer.output)
    # PyTorch works it out on an empty batch, and so also raises its usual errors.
    nothing = x.new_empty((0, *x.shape[1:]), dtype=torch.float32)
    return (x.shape[0], *window(layer, nothing).shape[1:])


def window(layer: Layer, x: Tensor, indices: Tensor | None = None) -> Tensor:
    """y of any layer without boxes."""
    if layer.kind == "unpool":
        assert indices is not None
        flat = x.new_zeros((*x.shape[:2], math.prod(layer.output)))
        return flat.scatter(2, indices.flatten(2), x.flatten(2)).unflatten(2, layer.output)
    name = f"{layer.kind}_pool{layer.rank}d"
    if layer.output:
        return getattr(functional, f"adaptive_{name}")(x, layer.output)
    pool = getattr(functional, name)
    if layer.kind == "max":
        return pool(x, layer.kernel, layer.stride, layer.pad, layer.dilation, layer.ceil_mode)
    if layer.kind == "lp":
        kernel = layer.kernel if layer.rank > 1 else layer.kernel[0]
        return pool(x, layer.p, kernel, layer.stride, layer.ceil_mode)
    override = [int(layer.divisor)] if layer.divisor.isdigit() else []
    padded = layer.divisor != "valid"
    return pool(x, layer.kernel, layer.stride, layer.pad, layer.ceil_mode, padded, *override)


def forward(layer: Layer, inputs: Sequence[Tensor]) -> list[Tensor]:
    """Returns y, and any indices, with whatever strides PyTorch gives them."""
    x = inputs[0]
    if layer.has_boxes:
        return _pool_boxes(layer, inputs[:-1], inputs[-1])
    if layer.kind != "max" or not layer.indices:
        return [window(layer, *inputs)]
    name = f"max_pool{layer.rank}d_with_indices"
    if layer.output:
        y, indices = getattr(functional, f"adaptive_{name}")(x, layer.output)
    else:
        options = layer.kernel, layer.stride, layer.pad, layer.dilation, layer.ceil_mode
        y, indices = getattr(functional, name)(x, *options)
    if layer.indices == "u8":
        indices = _taps_of(layer, indices, x.shape[2:])
    return [y, indices.to(layer.result_types(x)[1])]


def backward(layer: Layer, inputs: Sequence[Tensor], maps: Sequence[Sizes]) -> list[Tensor]:
    if layer.kind in ("max", "roi_pool") and layer.indices:
        return [_route_gradient(layer, inputs, maps[0])]
    has_x = layer.kind in ("max", "lp")
    dy, others = (inputs[-1], []) if has_x else (inputs[0], inputs[1:])
    # Leaving inference mode also switches autograd back on inside a custom operator.
    with torch.inference_mode(False), torch.enable_grad():
        # The other layers are linear, so any x will do.
        xs = (
            [inputs[0].detach().clone()]
            if has_x
            else [torch.zeros(s, dtype=dy.dtype, device="cpu") for s in maps]
        )
        y = forward(layer, [*[x.requires_grad_() for x in xs], *others])[0]
        return list(torch.autograd.grad(y, xs, dy))


def _route_gradient(layer: Layer, inputs: Sequence[Tensor], shape: Sizes) -> Tensor:
    dy, indices = inputs[0], inputs[-1]
    if layer.has_boxes:
        operands = dy.float(), inputs[1], indices.contiguous()
        route = torch.ops.torchvision._roi_pool_backward
        return route(*operands, layer.scale, *layer.output, *shape).to(dy.dtype)
    cells = _cells_of(layer, indices, shape[2:]) if layer.indices == "u8" else indices.long()
    dx = dy.new_zeros((*shape[:2], math.prod(shape[2:])))
    return dx.scatter_add_(2, cells.flatten(2), dy.flatten(2)).view(shape)


# ---- u8 indices count the taps of a window, and PyTorch's count the cells of a plane ----


def _first_taps(layer: Layer, indices: Tensor, axis: int) -> Tensor:
    outputs = torch.arange(indices.size(2 + axis), device="cpu")
    return (outputs * layer.stride[axis] - layer.pad[axis]).view(-1, *[1] * (layer.rank - 1 - axis))


def _taps_of(layer: Layer, cells: Tensor, plane: Sizes) -> Tensor:
    taps = torch.zeros_like(cells)
    for axis, extent in enumerate(plane):
        position = cells // math.prod(plane[axis + 1 :]) % extent
        tap = (position - _first_taps(layer, cells, axis)) // layer.dilation[axis]
        taps = taps * layer.kernel[axis] + tap
    return taps


def _cells_of(layer: Layer, taps: Tensor, plane: Sizes) -> Tensor:
    cells = torch.zeros_like(taps, dtype=torch.int64)
    for axis, extent in enumerate(plane):
        tap = taps.long() // math.prod(layer.kernel[axis + 1 :]) % layer.kernel[axis]
        cells = cells * extent + _first_taps(layer, taps, axis) + tap * layer.dilation[axis]
    return cells


# ---- Boxes, in f32, since torchvision wants maps and boxes of one type ----


def _pool_boxes(layer: Layer, maps: Sequence[Tensor], rois: Tensor) -> list[Tensor]:
    if layer.angle_unit or layer.rank == 3:  # torchvision has neither
        options = layer.scale, layer.samples, layer.aligned, layer.angle_unit, layer.clockwise
        return [align(maps[0], rois, list(layer.output), *options)]
    dtype = maps[0].dtype
    wide = torch.promote_types(dtype, torch.float32)
    maps, rois = [x.to(wide) for x in maps], rois.to(wide)
    if layer.kind == "roi_pool":
        y, indices = torch.ops.torchvision.roi_pool(maps[0], rois, layer.scale, *layer.output)
        return [y.to(dtype), indices] if layer.indices else [y.to(dtype)]

    level_of_box = torch.zeros_like(rois[:, 0])
    if len(maps) > 1:
        from torchvision.ops.poolers import LevelMapper  # only its own module makes a pyramid

        lowest = round(-math.log2(layer.scale))
        level_of_box = LevelMapper(lowest, lowest + len(maps) - 1)([rois[:, 1:]])
    y = maps[0].new_zeros(result_shape(layer, [*maps, rois]))
    for level, x in enumerate(maps):
        chosen = level_of_box == level
        grid = layer.scale / 2**level, *layer.output, layer.samples, layer.aligned
        y[chosen] = torch.ops.torchvision.roi_align(x, rois[chosen], *grid)
    return [y.to(dtype)]
