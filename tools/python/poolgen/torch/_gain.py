"""Which layers are better left to PyTorch or to Inductor. Each rule returns the reason, or nothing.

The rules read only the layer and its shape, so a model is treated alike on every run.
"""

import math

from torch import Tensor

from poolgen.torch import _sites
from poolgen.torch._layer import Layer, Sizes, needs_gradient

# The work, in taps read, below which a kernel saves less than calling it costs. PyTorch and Inductor
# use vectors only across channels, so they are far slower when those come first.
_LEAST_WITH_AUTOGRAD = {False: 1 << 14, True: 1 << 18}  # by channels_last
_LEAST_IN_A_GRAPH = {False: 1 << 14, True: 1 << 18}

_MOST_TAPS_IN_INDUCTOR = 25  # for a larger window it calls PyTorch's eager kernel


def _work(layer: Layer, shape: Sizes) -> float:
    overlap = math.prod(layer.kernel) / max(math.prod(layer.stride), 1)
    return math.prod(shape) * overlap


def loss_in_eager(layer: Layer, x: Tensor) -> str:
    """Without autograd, a call costs no more than PyTorch's. With it, Python's share is larger."""
    if _sites.takes_everything or not needs_gradient(x):
        return ""
    if _work(layer, x.shape) < _LEAST_WITH_AUTOGRAD[layer.channels_last]:
        return "too small to gain with autograd"
    return ""


def loss_in_graph(layer: Layer, shape: Sizes) -> str:
    """`shape` is that of x."""
    if _sites.takes_everything or layer.has_boxes:
        return ""
    is_eager = math.prod(layer.kernel) > _MOST_TAPS_IN_INDUCTOR
    if _work(layer, shape) < _LEAST_IN_A_GRAPH[layer.channels_last]:
        return "too small to gain"
    if layer.channels_last and not is_eager and _work(layer, shape) <= math.prod(shape):
        return "its windows do not overlap, so Inductor's loop is as fast"
    return ""
