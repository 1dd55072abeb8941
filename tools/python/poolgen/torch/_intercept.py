"""Redirects the pooling calls that one method of one module makes, on the calling thread alone.

A torch function mode does that, at about two microseconds for each operator that it lets through.
It also turns off some of PyTorch's fast paths. So it is lifted while the module's children run.
"""

import functools
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch._C import (
    _get_function_stack_at,
    _len_torch_function_stack,
    _pop_torch_function_stack,
    _push_on_torch_function_stack,
)
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from poolgen.torch._box_functions import (
    align_layer,
    box_obstacle,
    pool_boxes,
    pool_layer,
    pool_one_map,
)
from poolgen.torch._functional import POOLS, Pool, call, max_unpool
from poolgen.torch._rois import rois_of
from poolgen.torch._sites import fall_back, site_of

_CONTAINERS = (nn.ModuleList, nn.ModuleDict, nn.Sequential)

# ---- Each of these takes the owner, and then the arguments of the function that it replaces ----


def _max_pool(
    pool: Pool,
    with_indices: bool,
    owner: nn.Module,
    input: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    return call(
        owner, pool, input, (kernel_size, stride, padding, dilation, ceil_mode, with_indices)
    )


def _avg_pool(
    pool: Pool,
    owner: nn.Module,
    input: Tensor,
    kernel_size: Any,
    stride: Any = (),
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: Any = None,
) -> Any:
    options = kernel_size, stride, padding, ceil_mode, count_include_pad
    return call(owner, pool, input, (*options, divisor_override) if pool.rank > 1 else options)


def _lp_pool(
    pool: Pool,
    owner: nn.Module,
    input: Tensor,
    norm_type: Any,
    kernel_size: Any,
    stride: Any = None,
    ceil_mode: bool = False,
) -> Any:
    return call(owner, pool, input, (norm_type, kernel_size, stride, ceil_mode))


def _adaptive_max_pool(
    pool: Pool,
    with_indices: bool,
    owner: nn.Module,
    input: Tensor,
    output_size: Any,
    return_indices: bool = False,
) -> Any:
    return call(owner, pool, input, (output_size, with_indices))


def _adaptive_avg_pool(pool: Pool, owner: nn.Module, input: Tensor, output_size: Any) -> Any:
    return call(owner, pool, input, (output_size,))


def _max_unpool(rank: int, owner: nn.Module, *arguments: Any, **keywords: Any) -> Any:
    return max_unpool(owner, rank, *arguments, **keywords)


def _roi_align(owner: nn.Module, x: Tensor, rois: Tensor, *options: Any) -> Any:
    scale, height, width, sampling_ratio, aligned = options
    layer = align_layer((height, width), scale, sampling_ratio, aligned)
    stock = torch.ops.torchvision.roi_align
    return pool_one_map(owner, layer, x, rois, lambda *inputs: stock(*inputs, *options))


def _roi_pool(owner: nn.Module, x: Tensor, rois: Tensor, *options: Any) -> Any:
    if case := box_obstacle([x], rois):
        return fall_back(owner, "roi_pool", case, torch.ops.torchvision.roi_pool(x, rois, *options))
    return tuple(pool_boxes(owner, pool_layer(options[1:], options[0], True), [x], rois_of(rois)))


@functools.cache
def _replacements(has_torchvision: bool) -> dict[Any, Callable[..., Any]]:
    """By the function that a mode is shown, which for torchvision is the operator underneath."""
    table: dict[Any, Callable[..., Any]] = {}
    for rank in (1, 2, 3):
        for family, replacement in (
            ("avg_pool", _avg_pool),
            ("lp_pool", _lp_pool),
            ("adaptive_avg_pool", _adaptive_avg_pool),
        ):
            table[POOLS[family, rank].stock] = partial(replacement, POOLS[family, rank])
        for family, maximum in (("max_pool", _max_pool), ("adaptive_max_pool", _adaptive_max_pool)):
            pool = POOLS[family, rank]
            table[pool.stock] = partial(maximum, pool, False)
            table[getattr(functional, f"{pool.name}_with_indices")] = partial(maximum, pool, True)
        table[getattr(torch, f"max_pool{rank}d")] = table[POOLS["max_pool", rank].stock]
        table[getattr(functional, f"max_unpool{rank}d")] = partial(_max_unpool, rank)
    table[torch.max_pool1d_with_indices] = table[functional.max_pool1d_with_indices]
    table[torch.adaptive_max_pool1d] = table[functional.adaptive_max_pool1d_with_indices]
    if has_torchvision:
        table[torch.ops.torchvision.roi_align] = _roi_align
        table[torch.ops.torchvision.roi_pool] = _roi_pool
    return table


def _saving_hooks() -> Any:
    return torch._C._autograd._top_saved_tensors_default_hooks(False)


class _Redirect(TorchFunctionMode):
    def __init__(self, owner: nn.Module) -> None:
        self.owner, self.hooks = owner, _saving_hooks()
        self.replacements = _replacements("torchvision.ops" in sys.modules)

    def __torch_function__(
        self, function: Any, types: Any, arguments: Any = (), keywords: Any = None
    ) -> Any:
        keywords = keywords or {}
        if (
            torch.compiler.is_dynamo_compiling()
            or (replacement := self.replacements.get(function)) is None
            or "out" in keywords
        ):
            return function(*arguments, **keywords)
        # New hooks mean a checkpoint, which will repeat the call outside this mode and must then
        # find the same saved tensors.
        if _saving_hooks() != self.hooks:
            site_of(self.owner).note(function.__name__, "PyTorch", "a checkpoint will repeat it")
            return function(*arguments, **keywords)
        return replacement(self.owner, *arguments, **keywords)


def redirected(
    method: Callable[..., Any], owner: nn.Module, /, *arguments: Any, **keywords: Any
) -> Any:
    """Calls the method. A compiler sees it as it is, and has its own way to replace operators."""
    if torch.compiler.is_compiling():
        return method(owner, *arguments, **keywords)
    # Module.__call__ prefers this attribute, which copies and pickles leave out. Unlike a hook, it
    # does not make a child give up a fast path.
    children = [child for child in _children_of(owner) if child._compiled_call_impl is None]
    for child in children:
        vars(child)["_compiled_call_impl"] = partial(_call_without_mode, child)
    try:
        with _Redirect(owner):
            return method(owner, *arguments, **keywords)
    finally:
        for child in children:
            vars(child).pop("_compiled_call_impl", None)


def _children_of(module: nn.Module) -> Iterator[nn.Module]:
    for child in module._modules.values():
        if child is not None:
            yield child
            if type(child) in _CONTAINERS:
                yield from _children_of(child)


def _call_without_mode(child: nn.Module, /, *arguments: Any, **keywords: Any) -> Any:
    modes = _len_torch_function_stack()
    if not modes or type(_get_function_stack_at(modes - 1)) is not _Redirect:
        return child._call_impl(*arguments, **keywords)
    mode = _pop_torch_function_stack()
    try:
        return child._call_impl(*arguments, **keywords)
    finally:
        _push_on_torch_function_stack(mode)
