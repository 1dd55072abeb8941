"""Stand-ins for the ROI functions of torchvision.ops, which they do not need to import."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch
from torch import Tensor, nn

from poolgen.torch import _sites
from poolgen.torch._fallback import obstacle
from poolgen.torch._layer import Layer, is_channels_last, needs_gradient, sizes, whole

Boxes: TypeAlias = Tensor | list[Tensor]


def rois_of(boxes: Boxes) -> Tensor:
    """Rows of image number, x1, y1, x2, y2, in f32."""
    if isinstance(boxes, Tensor):
        torch._assert(boxes.dim() == 2 and boxes.size(1) == 5, "boxes must be a Tensor[K, 5]")
        return boxes.detach().float()
    rows = []
    for image, corners in enumerate(boxes):
        torch._assert(
            corners.dim() == 2 and corners.size(1) == 4, "each image's boxes must be a Tensor[L, 4]"
        )
        rows.append(torch.nn.functional.pad(corners.detach().float(), (1, 0), value=image))
    return torch.cat(rows)


def box_obstacle(maps: Sequence[Tensor], boxes: Boxes) -> str:
    for x in maps:
        if case := obstacle(x) or ("" if x.dim() == 4 else "this number of axes"):
            return case
    for corners in boxes if isinstance(boxes, (list, tuple)) else [boxes]:
        if not isinstance(corners, Tensor) or not corners.is_cpu:
            return "boxes that are not CPU tensors"
    return ""


def align_layer(output_size: Any, scale: Any, sampling_ratio: Any, aligned: Any) -> Layer:
    return Layer(
        "roi_align",
        2,
        output=sizes(output_size, 2),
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
    if case := box_obstacle([x], boxes):
        return _sites.fall_back(owner, layer.kind, case, stock(x, boxes))
    return pool_boxes(owner, layer, [x], rois_of(boxes))[0]
