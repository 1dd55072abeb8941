"""RoIAlignRotated and RoIAlign3d without kernels. PyTorch and torchvision have no such modules, so
these are what poolgen's stand in for, and what TorchScript and torch.fx get to see."""

import functools
import math
from collections.abc import Callable
from typing import Any, ParamSpec

from torch import Tensor, fx, nn

from poolgen.torch._layer import sizes, whole
from poolgen.torch._rois import Boxes
from poolgen.torch._sampling import align

fx.wrap("align")

Arguments = ParamSpec("Arguments")

# MMCV still takes these names, and MMRotate's configurations use them.
OLD_NAMES = {"output_size": "out_size", "sampling_ratio": "sample_num"}


def _taking_old_names(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @functools.wraps(function)
    def renamed(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        for name, old in OLD_NAMES.items():
            if old in keywords:
                if name in keywords:
                    raise TypeError(f"{old} is the old name of {name}; give only one of them")
                keywords[name] = keywords.pop(old)
        function(*arguments, **keywords)

    return renamed


class _Align(nn.Module):
    def __init__(
        self, rank: int, output_size: Any, spatial_scale: float, sampling_ratio: int, aligned: bool
    ) -> None:
        super().__init__()
        self.output_size = sizes(output_size, rank)
        self.spatial_scale = float(spatial_scale)
        self.sampling_ratio = int(whole(sampling_ratio))
        self.aligned = bool(aligned)
        if len(self.output_size) != rank or not all(n and n > 0 for n in self.output_size):
            raise ValueError(f"output_size is {output_size}; give one or {rank} positive integers")
        if not 0 < self.spatial_scale < math.inf:
            raise ValueError(f"spatial_scale is {spatial_scale}; give a positive, finite number")

    def extra_repr(self) -> str:
        names = "output_size", "spatial_scale", "sampling_ratio", "aligned"
        return ", ".join(f"{name}={getattr(self, name)}" for name in names)


class RoIAlignRotated(_Align):
    @_taking_old_names
    def __init__(
        self,
        output_size: int | tuple[int, int],
        spatial_scale: float,
        sampling_ratio: int = 0,
        aligned: bool = True,
        clockwise: bool = False,
        *,
        angle_unit: str = "radians",
    ) -> None:
        super().__init__(2, output_size, spatial_scale, sampling_ratio, aligned)
        if angle_unit not in ("radians", "degrees"):
            raise ValueError(f"angle_unit is {angle_unit!r}; give 'radians' or 'degrees'")
        self.clockwise, self.angle_unit = bool(clockwise), angle_unit

    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        grid = list(self.output_size), self.spatial_scale, self.sampling_ratio, self.aligned
        return align(input, rois, *grid, self.angle_unit, self.clockwise)

    def extra_repr(self) -> str:
        return f"{super().extra_repr()}, clockwise={self.clockwise}, angle_unit={self.angle_unit!r}"


class RoIAlign3d(_Align):
    def __init__(
        self,
        output_size: int | tuple[int, int, int],
        spatial_scale: float,
        sampling_ratio: int,
        aligned: bool = False,
    ) -> None:
        super().__init__(3, output_size, spatial_scale, sampling_ratio, aligned)

    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        grid = list(self.output_size), self.spatial_scale, self.sampling_ratio, self.aligned
        return align(input, rois, *grid, "", False)
