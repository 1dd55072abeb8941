"""Stand-ins for the pooling functions of torch.nn.functional.

Both the drop-in modules and the calls that `convert` reaches end here. Each acts for an `owner`,
the module in whose report it appears.
"""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch._C import (
    _are_functorch_transforms_active,
    _is_any_autocast_enabled,
    _is_tracing,
    _len_torch_dispatch_stack,
)
from torch.autograd import forward_ad
from torch.compiler import is_dynamo_compiling
from torch.nn import functional

from poolgen.torch import _describe, _gain, _kernels, _sites
from poolgen.torch._fallback import is_traced, obstacle
from poolgen.torch._layer import Layer, is_channels_last, needs_gradient, sizes
from poolgen.torch._sites import fall_back, sites

FAMILIES = ("max_pool", "avg_pool", "lp_pool", "adaptive_max_pool", "adaptive_avg_pool")


class Pool:
    """One of PyTorch's functions that pool a single input."""

    def __init__(self, family: str, rank: int) -> None:
        self.name, self.rank = f"{family}{rank}d", rank
        self.describe: Callable[..., Layer | str] = getattr(_describe, family)
        self.stock: Callable[..., Any] = getattr(functional, self.name)


POOLS = {(family, rank): Pool(family, rank) for family in FAMILIES for rank in (1, 2, 3)}


def call(owner: nn.Module, pool: Pool, x: Any, options: tuple[Any, ...]) -> Any:
    """Returns pool.stock(x, *options). A call like an earlier one takes the route found then."""
    if is_dynamo_compiling() or type(x) is not Tensor or _is_tracing():
        return _choose(owner, pool, x, options, None)
    try:
        trains = x.requires_grad and torch.is_grad_enabled()
        facts = pool, x.shape, x.stride(), x.dtype, trains, _is_any_autocast_enabled()
    except RuntimeError:  # it has no strides
        return _choose(owner, pool, x, options, None)
    # With autograd, the only routes lead to PyTorch, which can take any tensor.
    if not trains and (
        not x.is_cpu
        or x.is_neg()
        or x.has_names()
        or _len_torch_dispatch_stack()
        or _are_functorch_transforms_active()
        or forward_ad._current_level >= 0
    ):
        return _choose(owner, pool, x, options, None)
    try:
        route = sites[id(owner)].routes[options, facts]
    except (KeyError, TypeError):
        route = None
    if route is None:
        if (frozen := _frozen(options)) is None:
            return _choose(owner, pool, x, options, None)
        if (route := _sites.site_of(owner).routes.get((frozen, facts))) is None:
            return _choose(owner, pool, x, options, (frozen, facts))
    return route(x)


def _frozen(options: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """The options as a key, or None if one of them, such as a tensor, could change unnoticed."""
    frozen = tuple([tuple(item) if isinstance(item, list) else item for item in options])
    items = [item for part in frozen for item in (part if isinstance(part, tuple) else [part])]
    return frozen if all(item is None or isinstance(item, (int, float)) for item in items) else None


def _choose(owner: nn.Module, pool: Pool, x: Any, options: tuple[Any, ...], key: Any) -> Any:
    """Makes the call, and with a key remembers how to make it again."""
    layer = _layer_of(pool, x, options)
    if isinstance(layer, str):
        return fall_back(owner, pool.name, layer, pool.stock(x, *options))

    reason = "its input is empty" if x.numel() == 0 else ""
    if not reason and not is_traced(x):
        reason = _gain.loss_in_eager(layer, x)
    if reason:
        result = pool.stock(x, *options)
        if not is_traced(x):
            _sites.site_of(owner).note(pool.name, "PyTorch", reason)
    else:
        result = _pool(owner, pool.name, layer, x)

    if key is not None and not is_traced(x):
        if reason:
            _sites.site_of(owner).remember(key, _in_pytorch(pool, layer, key[0]))
        elif route := _shortcut(layer, x):
            _sites.site_of(owner).remember(key, route)
    return result


def _in_pytorch(pool: Pool, layer: Layer, options: tuple[Any, ...]) -> Callable[[Tensor], Any]:
    stock = pool.stock
    if layer.kind == "max" and layer.kernel and layer.indices != "i64":
        # Going round torch.nn.functional makes up for some of the time spent on getting here.
        stock = getattr(torch, pool.name)
        options = layer.kernel, layer.stride, layer.pad, layer.dilation, layer.ceil_mode
    return lambda x: stock(x, *options)


def _layer_of(pool: Pool, x: Any, options: tuple[Any, ...]) -> Layer | str:
    if case := _obstacle(x, pool.rank):
        return case
    try:
        layer = pool.describe(pool.rank, needs_gradient(x), *options)
    except TypeError:
        return "these options"
    if isinstance(layer, str):
        return layer
    return layer._replace(channels_last=x.dim() > pool.rank + 1 and is_channels_last(x))


def _obstacle(x: Any, rank: int) -> str:
    return obstacle(x) or ("" if 0 < x.dim() - rank < 3 else "this number of axes")


def _shortcut(layer: Layer, x: Tensor) -> Callable[[Tensor], Tensor] | None:
    """For a call that is nothing but one kernel, from x to y."""
    if needs_gradient(x) or layer.indices or None in layer.output or x.dim() < layer.rank + 2:
        return None
    if _widened(layer, x) is not x or layer.dense(x).data_ptr() != x.data_ptr():
        return None
    if layer.channels_last and not _keeps_channels_last(layer):
        return None
    prepared = _kernels.prepare(layer, [x])
    return _kernels.shortcut(prepared) if prepared.kernel else None


def _pool(owner: nn.Module, name: str, layer: Layer, x: Tensor) -> Any:
    x = _widened(layer, x)
    if any(size is None for size in layer.output):
        return _pool_some_axes(owner, name, layer, x)
    is_batch = x.dim() > layer.rank + 1
    outputs = _sites.run(owner, name, layer, [x if is_batch else x.unsqueeze(0)], needs_gradient(x))
    if layer.channels_last and not _keeps_channels_last(layer):
        outputs = [output.contiguous() for output in outputs]
    if not is_batch:
        outputs = [output.squeeze(0) for output in outputs]
    return (outputs[0], outputs[1]) if layer.indices == "i64" else outputs[0]


def _keeps_channels_last(layer: Layer) -> bool:
    """Whether PyTorch's does. Code that follows may count on a contiguous result."""
    is_max_window = layer.kind == "max" and not layer.output
    if layer.rank == 1:
        return not is_max_window or bool(layer.indices)
    return layer.rank == 2 or is_max_window


def _widened(layer: Layer, x: Tensor) -> Tensor:
    """Autocast runs unpooling in f32, and every 3-D pool but a max window with its indices."""
    is_exempt = layer.kind == "max" and not layer.output and layer.indices == "i64"
    widens = layer.kind == "unpool" or (layer.rank == 3 and not is_exempt)
    if widens and torch.is_autocast_enabled("cpu") and x.dtype != torch.float64:
        return x.float()
    return x


def _pool_some_axes(owner: nn.Module, name: str, layer: Layer, x: Tensor) -> Tensor:
    """An output size cannot be left to run time, but the batch and the channels can. So the axes
    that None keeps count as those: the ones stored before the pooled axes, and after."""
    output = tuple(size for size in layer.output if size is not None)
    first = x.dim() - layer.rank + [size is None for size in layer.output].index(False)
    channels_last = layer.rank == 2 and layer.channels_last
    if channels_last:
        x, first = x.movedim(1, -1), first - 1
    before, after = x.shape[:first], x.shape[first + len(output) :]
    pooled = x.shape[first : first + len(output)]
    images = x.reshape(math.prod(before), *pooled, math.prod(after)).movedim(-1, 1)

    layer = layer._replace(rank=len(output), output=output, channels_last=len(after) > 0)
    y = _sites.run(owner, name, layer, [images], needs_gradient(x))[0]
    y = y.movedim(1, -1).reshape(*before, *output, *after)
    return y.movedim(-1, 1) if channels_last else y


def max_unpool(
    owner: nn.Module,
    rank: int,
    input: Tensor,
    indices: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    output_size: Any = None,
) -> Any:
    name = f"max_unpool{rank}d"
    if case := _obstacle(input, rank) or obstacle(indices, (torch.int64,)):
        result = getattr(functional, name)(
            input, indices, kernel_size, stride, padding, output_size
        )
        return fall_back(owner, name, case, result)
    options = kernel_size, kernel_size if stride is None else stride, padding
    window = [list(sizes(option, rank)) for option in options]
    is_batch = input.dim() > rank + 1
    layer = Layer(
        "unpool",
        rank,
        output=sizes(functional._unpool_output_size(input, *window, output_size), rank),
        indices="i64",
        channels_last=is_batch and rank == 2 and is_channels_last(input),
    )
    x = _widened(layer, input)
    inputs = [x, indices] if is_batch else [x.unsqueeze(0), indices.unsqueeze(0)]
    y = _sites.run(owner, name, layer, inputs, needs_gradient(x))[0]
    return y if is_batch else y.squeeze(0)
