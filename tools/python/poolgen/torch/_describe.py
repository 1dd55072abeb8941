"""Turns the options of PyTorch's pooling functions into a Layer, or says why there is none.

Each function takes the rank and whether a gradient is needed, and then the arguments of its
namesake in torch.nn.functional, apart from the input.
"""

import math
from typing import Any

from poolgen.torch._layer import Layer, Sizes, is_list, sizes, whole

_MOST_TAPS_FOR_U8 = 255


def _window(rank: int, kernel_size: Any, stride: Any) -> tuple[Sizes, Sizes]:
    kernel = sizes(kernel_size, rank)
    return kernel, kernel if stride is None else sizes(stride, rank) or kernel


def max_pool(
    rank: int,
    needs_gradient: bool,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    dilation: Any,
    ceil_mode: bool,
    return_indices: bool,
) -> Layer:
    kernel, stride = _window(rank, kernel_size, stride)
    indices = "i64" if return_indices else ""
    if needs_gradient and not indices:
        indices = "u8" if math.prod(kernel) <= _MOST_TAPS_FOR_U8 else "i32"
    pad, dilation = sizes(padding, rank), sizes(dilation, rank)
    return Layer(
        "max", rank, kernel, stride, pad, dilation, ceil_mode=bool(ceil_mode), indices=indices
    )


def avg_pool(
    rank: int,
    needs_gradient: bool,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: Any = None,
) -> Layer | str:
    divisor = "padded" if count_include_pad else "valid"
    if divisor_override is not None:
        if divisor_override < 1:
            return "a negative divisor"
        divisor = str(whole(divisor_override))
    kernel, stride = _window(rank, kernel_size, stride)
    pad = sizes(padding, rank)
    return Layer("avg", rank, kernel, stride, pad, ceil_mode=bool(ceil_mode), divisor=divisor)


def lp_pool(
    rank: int, needs_gradient: bool, norm_type: Any, kernel_size: Any, stride: Any, ceil_mode: bool
) -> Layer | str:
    if getattr(norm_type, "requires_grad", False):
        return "a norm that is learned"
    if not 0 < norm_type < math.inf:
        return "a norm that is infinite or not positive"
    kernel, stride = _window(rank, kernel_size, stride)
    return Layer("lp", rank, kernel, stride, ceil_mode=bool(ceil_mode), p=float(norm_type))


def adaptive_avg_pool(rank: int, needs_gradient: bool, output_size: Any) -> Layer | str:
    return _adaptive("avg", rank, output_size, "")


def adaptive_max_pool(
    rank: int, needs_gradient: bool, output_size: Any, return_indices: bool
) -> Layer | str:
    indices = "i64" if return_indices else "i32" if needs_gradient else ""
    return _adaptive("max", rank, output_size, indices)


def _adaptive(kind: str, rank: int, output_size: Any, indices: str) -> Layer | str:
    """The layer's output has None for an axis that keeps its size."""
    if is_list(output_size) and len(output_size) != rank:
        return "this output_size"
    output = sizes(output_size, rank)
    pooled = [axis for axis, size in enumerate(output) if size is not None]
    if len(pooled) < rank:
        if indices == "i64":
            return "indices with None in output_size"
        if not pooled or pooled[-1] - pooled[0] >= len(pooled):
            return "an output_size with None between its sizes, or with nothing else"
    return Layer(kind, rank, output=output, indices=indices)
