"""Which layers are better left to PyTorch or to Inductor. Each rule returns the reason, or nothing.

A kernel must save more than calling it costs, so each rule asks for a least *work*, in taps read.
PyTorch and Inductor use vectors mainly across channels, so they are far slower when those come
first. The rules read only the layer and its shape, so a model is treated alike on every run.
"""

import math

from torch import Tensor

from poolgen.torch import _sites
from poolgen.torch._layer import Layer, Sizes, needs_gradient

_MOST_TAPS_IN_REGISTERS = 9  # up to which Inductor's vector loop is close to a kernel
_MOST_TAPS_IN_INDUCTOR = 25  # for a larger window it calls PyTorch's eager kernel


def _overlap(layer: Layer) -> float:
    return math.prod(layer.kernel) / max(math.prod(layer.stride), 1)


def loss_in_eager(layer: Layer, x: Tensor) -> str:
    """Without autograd, a call costs no more than PyTorch's. With it, Python's share is larger."""
    if _sites.takes_everything or not needs_gradient(x):
        return ""
    is_mean = layer.kind == "avg" and set(layer.output) == {1}  # which has vectors in any layout
    least = 1 << 19 if layer.channels_last or is_mean else 1 << 15
    return "too small to gain with autograd" if x.numel() * _overlap(layer) < least else ""


def loss_in_graph(layer: Layer, shape: Sizes, is_backward: bool) -> str:
    """`shape` is that of x. Inductor also saves a pass by fusing its loop with any neighbour."""
    if _sites.takes_everything or layer.has_boxes:
        return ""
    taps = (
        math.prod(layer.kernel) if layer.kernel else math.prod(shape[2:]) / math.prod(layer.output)
    )
    is_sliding = set(layer.stride) == {1}
    has_vectors = layer.channels_last or (is_sliding and not any(layer.pad))
    if layer.indices:
        least = 1 << 17
    elif taps > _MOST_TAPS_IN_INDUCTOR:
        least = 1 << 19 if layer.channels_last else 1 << 16
    elif _overlap(layer) <= 1 and (has_vectors or layer.kind == "avg"):
        return "its windows do not overlap, so Inductor's loop is as fast"
    elif not has_vectors:
        least = 1 << 17
    elif is_backward or taps > _MOST_TAPS_IN_REGISTERS:
        least = 1 << 21
    elif is_sliding:
        return "its window is small, so Inductor's loop is as fast"
    else:
        least = 1 << 23
    return "too small to gain" if math.prod(shape) * _overlap(layer) < least else ""
