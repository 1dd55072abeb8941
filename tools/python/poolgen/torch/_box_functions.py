"""What the ROI modules and the stand-ins for torchvision's functions share, without torchvision."""

from collections.abc import Callable, Sequence
from typing import Any

from torch import Tensor, nn

from poolgen.torch import _sites
from poolgen.torch._fallback import obstacle
from poolgen.torch._layer import Layer, is_channels_last, needs_gradient, sizes, whole
from poolgen.torch._rois import Boxes, rois_of


def box_obstacle(maps: Sequence[Tensor], boxes: Boxes, rank: int = 2) -> str:
    for x in maps:
        if case := obstacle(x) or ("" if x.dim() == rank + 2 else "this number of axes"):
            return case
    for corners in boxes if isinstance(boxes, (list, tuple)) else [boxes]:
        if not isinstance(corners, Tensor) or not corners.is_cpu:
            return "boxes that are not CPU tensors"
    return ""


def align_layer(
    output_size: Any, scale: Any, sampling_ratio: Any, aligned: Any, rank: int = 2
) -> Layer:
    return Layer(
        "roi_align",
        rank,
        output=sizes(output_size, rank),
        scale=float(scale),
        samples=max(whole(sampling_ratio), 0),
        aligned=bool(aligned),
    )


def pool_layer(output_size: Any, scale: Any, indices: bool) -> Layer:
    output = sizes(output_size, 2)
    return Layer("roi_pool", 2, output=output, scale=float(scale), indices="i32" if indices else "")


def pool_boxes(owner: nn.Module, layer: Layer, maps: list[Tensor], rois: Tensor) -> list[Tensor]:
    layer = layer._replace(channels_last=is_channels_last(maps[0]))
    outputs = _sites.run(owner, layer.kind, layer, [*maps, rois], needs_gradient(*maps))
    return [output.contiguous() for output in outputs]  # as torchvision's are


def pool_one_map(
    owner: nn.Module, layer: Layer, x: Tensor, boxes: Boxes, stock: Callable[..., Any]
) -> Any:
    """Returns y, or if there is no kernel for these inputs, stock(x, boxes)."""
    if case := box_obstacle([x], boxes, layer.rank):
        return _sites.fall_back(owner, layer.kind, case, stock(x, boxes))
    return pool_boxes(owner, layer, [x], rois_of(boxes, layer.box_numbers))[0]
