"""The stand-ins for torchvision's ROI modules."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import torch
from torch import Tensor
from torchvision import ops
from torchvision.ops.poolers import LevelMapper

from poolgen.torch._fallback import DropIn, obstacle
from poolgen.torch._layer import Layer, is_channels_last, sizes
from poolgen.torch._operators import apply

Boxes: TypeAlias = Tensor | list[Tensor]

# What a kernel for a whole pyramid can do.
_MOST_LEVELS = 8
_CANONICAL_SCALE, _CANONICAL_LEVEL = 224, 4


def _rois_of(boxes: Boxes) -> Tensor:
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


def _obstacle(maps: Sequence[Tensor]) -> str:
    for x in maps:
        if case := obstacle(x) or ("" if x.dim() == 4 else "this number of axes"):
            return case
    return ""


def _pool(kind: str, output: Any, maps: list[Tensor], rois: Tensor, **options: Any) -> Tensor:
    needs_gradient = torch.is_grad_enabled() and any(x.requires_grad for x in maps)
    layer = Layer(
        kind,
        2,
        output=sizes(output, 2),
        indices="i32" if kind == "roi_pool" and needs_gradient else "",
        channels_last=is_channels_last(maps[0]),
        **options,
    )
    return apply(layer, [*maps, rois], needs_gradient)[0].contiguous()  # as torchvision's is


class RoIAlign(DropIn, ops.RoIAlign):
    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        if case := _obstacle([input]):
            return self._fall_back(case, input, rois)
        return _pool(
            "roi_align",
            self.output_size,
            [input],
            _rois_of(rois),
            scale=float(self.spatial_scale),
            samples=max(self.sampling_ratio, 0),
            aligned=bool(self.aligned),
        )


class RoIPool(DropIn, ops.RoIPool):
    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        if case := _obstacle([input]):
            return self._fall_back(case, input, rois)
        scale = float(self.spatial_scale)
        return _pool("roi_pool", self.output_size, [input], _rois_of(rois), scale=scale)


def _level_of(map_height: int, image_height: int) -> int:
    """log2(image_height / map_height), rounded. Comparisons alone suit symbolic sizes."""
    level, ratio = 0, image_height / map_height
    while ratio > 2.0 ** (level + 0.5):
        level += 1
    while ratio < 2.0 ** (level - 0.5):
        level -= 1
    return level


class MultiScaleRoIAlign(DropIn, ops.MultiScaleRoIAlign):
    scales: list[float] | None
    map_levels: LevelMapper | None

    def forward(
        self, x: dict[str, Tensor], boxes: list[Tensor], image_shapes: list[tuple[int, int]]
    ) -> Tensor:
        if not isinstance(x, dict):
            return self._fall_back(f"inputs of type {type(x).__name__}", x, boxes, image_shapes)
        maps = [level for name, level in x.items() if name in self.featmap_names]
        if case := _obstacle(maps) or ("" if maps and image_shapes else "empty inputs"):
            return self._fall_back(case, x, boxes, image_shapes)
        if self.scales is None or self.map_levels is None:  # the first call fixes them for good
            height = max([shape[0] for shape in image_shapes])
            levels = [_level_of(level.size(2), height) for level in maps]
            self.scales = [2.0**-level for level in levels]
            self.map_levels = LevelMapper(
                levels[0], levels[-1], self.canonical_scale, self.canonical_level
            )

        rois = _rois_of(boxes)
        if len(maps) == 1 or self._is_usual_pyramid(maps, self.scales, self.map_levels):
            return self._align(maps, rois, self.scales[0])
        level_of_box = self.map_levels(boxes)
        y = maps[0].new_zeros((rois.size(0), maps[0].size(1), *self.output_size))
        for number, level in enumerate(maps):
            chosen = torch.where(level_of_box == number)[0]
            y[chosen] = self._align([level], rois[chosen], self.scales[number]).to(y.dtype)
        return y

    def _align(self, maps: list[Tensor], rois: Tensor, scale: float) -> Tensor:
        samples = max(self.sampling_ratio, 0)
        return _pool("roi_align", self.output_size, maps, rois, scale=scale, samples=samples)

    @staticmethod
    def _is_usual_pyramid(maps: list[Tensor], scales: list[float], mapper: LevelMapper) -> bool:
        return (
            len(maps) <= _MOST_LEVELS
            and (mapper.s0, mapper.lvl0) == (_CANONICAL_SCALE, _CANONICAL_LEVEL)
            and mapper.k_min >= 0
            and scales == [2.0 ** -(mapper.k_min + number) for number in range(len(maps))]
            and all(level.dtype == maps[0].dtype for level in maps)
        )
