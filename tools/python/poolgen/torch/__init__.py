"""Drop-in pooling modules for PyTorch, and `convert`, which puts them into a model.

Each module is a subclass of its namesake in torch.nn or torchvision.ops. Where poolgen has no
kernel, it runs that namesake and issues a FallbackWarning. RoIAlignRotated and RoIAlign3d have no
namesake there, and fall back on PyTorch's basic operators. Importing this package also registers
the backend "poolgen" with torch.compile.
"""

import importlib
from typing import TYPE_CHECKING, Any

from poolgen._ahead import load_kernels
from poolgen.torch import _backend as _backend  # registers itself with torch.compile
from poolgen.torch._convert import convert
from poolgen.torch._fallback import FallbackWarning
from poolgen.torch._kernels import problems, save_kernels, use_tuning
from poolgen.torch._own_boxes import RoIAlign3d, RoIAlignRotated
from poolgen.torch._report import report
from poolgen.torch._sites import always_use_kernels
from poolgen.torch._windows import (
    AdaptiveAvgPool1d,
    AdaptiveAvgPool2d,
    AdaptiveAvgPool3d,
    AdaptiveMaxPool1d,
    AdaptiveMaxPool2d,
    AdaptiveMaxPool3d,
    AvgPool1d,
    AvgPool2d,
    AvgPool3d,
    LPPool1d,
    LPPool2d,
    LPPool3d,
    MaxPool1d,
    MaxPool2d,
    MaxPool3d,
    MaxUnpool1d,
    MaxUnpool2d,
    MaxUnpool3d,
)

if TYPE_CHECKING:
    from poolgen.torch._boxes import MultiScaleRoIAlign as MultiScaleRoIAlign
    from poolgen.torch._boxes import RoIAlign as RoIAlign
    from poolgen.torch._boxes import RoIPool as RoIPool

__all__ = [
    "AdaptiveAvgPool1d",
    "AdaptiveAvgPool2d",
    "AdaptiveAvgPool3d",
    "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3d",
    "AvgPool1d",
    "AvgPool2d",
    "AvgPool3d",
    "FallbackWarning",
    "LPPool1d",
    "LPPool2d",
    "LPPool3d",
    "MaxPool1d",
    "MaxPool2d",
    "MaxPool3d",
    "MaxUnpool1d",
    "MaxUnpool2d",
    "MaxUnpool3d",
    "RoIAlign3d",
    "RoIAlignRotated",
    "always_use_kernels",
    "convert",
    "load_kernels",
    "problems",
    "report",
    "save_kernels",
    "use_tuning",
]


def __getattr__(name: str) -> Any:
    """Only these three need torchvision."""
    if name not in ("MultiScaleRoIAlign", "RoIAlign", "RoIPool"):
        raise AttributeError(f"module 'poolgen.torch' has no attribute {name!r}")
    return getattr(importlib.import_module("poolgen.torch._boxes"), name)
