"""The stand-ins for torchvision's ROI modules."""

from functools import partial

import torch
from torch import Tensor
from torchvision import ops
from torchvision.ops.poolers import LevelMapper

from poolgen.torch._box_functions import (
    align_layer,
    box_obstacle,
    pool_boxes,
    pool_layer,
    pool_one_map,
)
from poolgen.torch._drop_in import DropIn
from poolgen.torch._layer import needs_gradient
from poolgen.torch._rois import Boxes, rois_of
from poolgen.torch._sites import fall_back

# What a kernel for a whole pyramid can do.
_MOST_LEVELS = 8
_CANONICAL_SCALE, _CANONICAL_LEVEL = 224, 4
_OFF_THE_MAP = -(2.0**20)  # at any level, and still a valid coordinate


class RoIAlign(DropIn, ops.RoIAlign):
    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        layer = align_layer(self.output_size, self.spatial_scale, self.sampling_ratio, self.aligned)
        return pool_one_map(self, layer, input, rois, partial(ops.RoIAlign.forward, self))


class RoIPool(DropIn, ops.RoIPool):
    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        trains = isinstance(input, Tensor) and needs_gradient(input)
        layer = pool_layer(self.output_size, self.spatial_scale, trains)
        return pool_one_map(self, layer, input, rois, partial(ops.RoIPool.forward, self))


def _level_of(map_height: int, image_height: int) -> int:
    """log2(image_height / map_height), rounded. Comparisons alone suit symbolic sizes."""
    level, ratio = 0, image_height / map_height
    while ratio > 2.0 ** (level + 0.5):
        level += 1
    while ratio < 2.0 ** (level - 0.5):
        level -= 1
    return level


def _without_negative_areas(rois: Tensor) -> Tensor:
    """torchvision finds no level for such a box, and leaves zeros. So does a box off the map."""
    images, corners = rois[:, :1], rois[:, 1:]
    areas = (corners[:, 2:] - corners[:, :2]).prod(1, keepdim=True)
    return torch.cat([images, corners.masked_fill(areas < 0, _OFF_THE_MAP)], 1)


class MultiScaleRoIAlign(DropIn, ops.MultiScaleRoIAlign):
    scales: list[float] | None
    map_levels: LevelMapper | None

    def forward(
        self, x: dict[str, Tensor], boxes: list[Tensor], image_shapes: list[tuple[int, int]]
    ) -> Tensor:
        maps, case = [], f"inputs of type {type(x).__name__}"
        if isinstance(x, dict):
            maps = [level for name, level in x.items() if name in self.featmap_names]
            case = box_obstacle(maps, boxes) or ("" if maps and image_shapes else "empty inputs")
        if case:
            result = ops.MultiScaleRoIAlign.forward(self, x, boxes, image_shapes)
            return fall_back(self, "MultiScaleRoIAlign", case, result)
        if self.scales is None or self.map_levels is None:  # the first call fixes them for good
            height = max([shape[0] for shape in image_shapes])
            levels = [_level_of(level.size(2), height) for level in maps]
            self.scales = [2.0**-level for level in levels]
            self.map_levels = LevelMapper(
                levels[0], levels[-1], self.canonical_scale, self.canonical_level
            )

        rois = rois_of(boxes)
        if len(maps) == 1:
            return self._align(maps, rois, self.scales[0])
        if self._is_usual_pyramid(maps, self.scales, self.map_levels):
            return self._align(maps, _without_negative_areas(rois), self.scales[0])
        level_of_box = self.map_levels(boxes)
        y = maps[0].new_zeros((rois.size(0), maps[0].size(1), *self.output_size))
        for number, level in enumerate(maps):
            chosen = torch.where(level_of_box == number)[0]
            y[chosen] = self._align([level], rois[chosen], self.scales[number]).to(y.dtype)
        return y

    def _align(self, maps: list[Tensor], rois: Tensor, scale: float) -> Tensor:
        layer = align_layer(self.output_size, scale, self.sampling_ratio, False)
        return pool_boxes(self, layer, maps, rois)[0]

    @staticmethod
    def _is_usual_pyramid(maps: list[Tensor], scales: list[float], mapper: LevelMapper) -> bool:
        return (
            len(maps) <= _MOST_LEVELS
            and (mapper.s0, mapper.lvl0) == (_CANONICAL_SCALE, _CANONICAL_LEVEL)
            and mapper.k_min >= 0
            and scales == [2.0 ** -(mapper.k_min + number) for number in range(len(maps))]
            and all(level.dtype == maps[0].dtype for level in maps)
        )
