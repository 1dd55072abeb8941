"""Recognises the pooling operators of Inductor's graphs, and describes each as a Layer."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import fx
from torch.fx.operator_schemas import normalize_function

from poolgen.torch import _describe
from poolgen.torch._box_functions import align_layer, pool_layer
from poolgen.torch._layer import Layer


class GraphPool(NamedTuple):
    layer: Layer | str  # or why there is none
    inputs: list[fx.Node]  # the kernel's operands
    # For a backward pass, the forward pass's x, or its extents.
    source: fx.Node | list[Any] | None = None


def recognise(node: fx.Node) -> GraphPool | None:
    if not isinstance(node.target, torch._ops.OpOverload):
        return None
    name = node.target.name().partition("::")[2]
    rank = 3 if "3d" in name else 2  # a 1-D pool has become a 2-D one
    reader = _READERS.get(name.replace(f"{rank}d", ""))
    if reader is None or node.target.namespace not in ("aten", "prims", "torchvision"):
        return None
    pair = normalize_function(
        node.target, node.args, node.kwargs, normalize_to_only_use_kwargs=True
    )
    arguments = list(pair.kwargs.values())
    try:
        return reader(node, rank, *arguments)
    except TypeError:  # a node stands where a number was expected
        return GraphPool("its options vary at run time", arguments[:1])


def _uses_indices(node: fx.Node) -> bool:
    return any(user.args[1] == 1 and user.users for user in node.users)


def _max(node: fx.Node, rank: int, x: fx.Node, *window: Any) -> GraphPool:
    return GraphPool(_describe.max_pool(rank, False, *window, _uses_indices(node)), [x])  # type: ignore[call-arg]


def _max_with_offsets(node: fx.Node, _: int, x: fx.Node, *window: Any) -> GraphPool:
    """Inductor's offsets count the taps of a window, as u8 indices do."""
    layer = _describe.max_pool(len(window[0]), _uses_indices(node), *window, False)  # type: ignore[call-arg]
    return GraphPool(layer, [x])


def _max_backward(_: fx.Node, rank: int, dy: fx.Node, x: fx.Node, *rest: Any) -> GraphPool:
    *window, indices = rest
    has_offsets = indices.target is torch.ops.prims._low_memory_max_pool_offsets_to_indices.default
    layer = _describe.max_pool(rank, True, *window, not has_offsets)  # type: ignore[call-arg]
    return GraphPool(layer, [dy, indices.args[0] if has_offsets else indices], x)


def _avg(_: fx.Node, rank: int, x: fx.Node, *window: Any) -> GraphPool:
    return GraphPool(_describe.avg_pool(rank, False, *window), [x])


def _avg_backward(_: fx.Node, rank: int, dy: fx.Node, x: fx.Node, *window: Any) -> GraphPool:
    return GraphPool(_describe.avg_pool(rank, True, *window), [dy], x)


def _adaptive_avg(_: fx.Node, rank: int, x: fx.Node, output: Any) -> GraphPool:
    return GraphPool(_describe.adaptive_avg_pool(rank, False, output), [x])


def _adaptive_max(node: fx.Node, rank: int, x: fx.Node, output: Any) -> GraphPool:
    return GraphPool(_describe.adaptive_max_pool(rank, False, output, _uses_indices(node)), [x])


def _roi_align(_: fx.Node, rank: int, x: fx.Node, rois: fx.Node, *options: Any) -> GraphPool:
    scale, height, width, samples, aligned = options
    return GraphPool(align_layer((height, width), scale, samples, aligned), [x, rois])


def _roi_align_backward(_: fx.Node, rank: int, dy: fx.Node, rois: fx.Node, *rest: Any) -> GraphPool:
    scale, height, width, *extents, samples, aligned = rest
    return GraphPool(align_layer((height, width), scale, samples, aligned), [dy, rois], extents)


def _roi_pool(node: fx.Node, rank: int, x: fx.Node, rois: fx.Node, *options: Any) -> GraphPool:
    return GraphPool(pool_layer(options[1:], options[0], _uses_indices(node)), [x, rois])


def _mean(node: fx.Node, rank: int, x: fx.Node, *options: Any) -> GraphPool | None:
    if "pool" not in str(node.meta.get("source_fn_stack", [""])[-1]).lower():
        return None
    return GraphPool("a global average is one reduction, which Inductor fuses well", [x])


# By the operator's name, without its rank.
_READERS: dict[str, Callable[..., GraphPool | None]] = {
    "max_pool_with_indices": _max,
    "_low_memory_max_pool_with_offsets": _max_with_offsets,
    "max_pool_with_indices_backward": _max_backward,
    "avg_pool": _avg,
    "avg_pool_backward": _avg_backward,
    "_adaptive_avg_pool": _adaptive_avg,
    "adaptive_max_pool": _adaptive_max,
    "roi_align": _roi_align,
    "_roi_align_backward": _roi_align_backward,
    "roi_pool": _roi_pool,
    "mean.dim": _mean,
}
