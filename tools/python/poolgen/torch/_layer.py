"""A layer without its shape: what the modules hand to the operators, which add the shape."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

DTYPES = {torch.float32: "f32", torch.float64: "f64", torch.float16: "f16", torch.bfloat16: "bf16"}

Sizes = tuple[int, ...]


class Layer(NamedTuple):
    """Its fields are named as in a problem line, and are also the custom operators' arguments."""

    kind: str
    rank: int
    kernel: Sizes = ()
    stride: Sizes = ()
    pad: Sizes = ()
    dilation: Sizes = ()
    output: Sizes = ()
    ceil_mode: bool = False
    divisor: str = ""
    p: float = 0.0
    scale: float = 0.0
    samples: int = 0
    aligned: bool = False
    indices: str = ""
    channels_last: bool = False

    @classmethod
    def from_arguments(cls, arguments: Sequence[Any]) -> "Layer":
        return cls._make([tuple(item) if isinstance(item, list) else item for item in arguments])

    @property
    def has_boxes(self) -> bool:
        return self.kind in ("roi_align", "roi_pool")

    def dense(self, x: Tensor) -> Tensor:
        """An operand in the layer's layout, copied only if it is not already."""
        if not self.channels_last or x.dim() < 3:
            return x.contiguous()
        if self.rank == 2:
            return x.contiguous(memory_format=torch.channels_last)
        return x.movedim(1, -1).contiguous().movedim(-1, 1)

    def empty(self, shape: Sizes, dtype: torch.dtype, device: Any) -> Tensor:
        spatial = range(2, len(shape))
        order = (0, *spatial, 1) if self.channels_last else (0, 1, *spatial)
        return torch.empty_permuted(shape, order, dtype=dtype, device=device)

    def keys(self) -> dict[str, object]:
        """Those of the problem line that do not depend on the input."""
        keys: dict[str, object] = {
            name: "x".join(map(str, sizes))
            for name in ("kernel", "stride", "pad", "dilation", "output")
            if (sizes := getattr(self, name))
        }
        for name in ("ceil_mode", "divisor", "p", "samples", "aligned", "indices"):
            if value := getattr(self, name):
                keys[name] = value
        if self.has_boxes:
            keys["scale"] = self.scale  # even 0, which the parser refuses
        if self.channels_last:
            keys["layout"] = ("nwc", "nhwc", "ndhwc")[self.rank - 1]
        return keys

    def result_types(self, x: Tensor) -> list[torch.dtype]:
        if not self.indices or self.kind == "unpool":
            return [x.dtype]
        return [x.dtype, {"u8": torch.uint8, "i32": torch.int32, "i64": torch.int64}[self.indices]]

    def result_shape(self, inputs: Sequence[Tensor]) -> Sizes:
        x = inputs[0]
        if self.has_boxes or self.kind == "unpool":
            return ((inputs[-1] if self.has_boxes else x).shape[0], x.shape[1], *self.output)
        # PyTorch works it out on an empty batch, and so also raises its usual errors.
        nothing = x.new_empty((0, *x.shape[1:]), dtype=torch.float32)
        return (x.shape[0], *self.in_pytorch(nothing).shape[1:])

    def in_pytorch(self, x: Tensor, indices: Tensor | None = None) -> Tensor:
        """The same layer from PyTorch's own operators. ROI layers have no need of it."""
        if self.kind == "unpool":
            assert indices is not None
            flat = x.new_zeros((*x.shape[:2], math.prod(self.output)))
            return flat.scatter(2, indices.flatten(2), x.flatten(2)).unflatten(2, self.output)
        name = f"{self.kind}_pool{self.rank}d"
        if self.output:
            return getattr(functional, f"adaptive_{name}")(x, self.output)
        pool = getattr(functional, name)
        if self.kind == "max":
            return pool(x, self.kernel, self.stride, self.pad, self.dilation, self.ceil_mode)
        if self.kind == "lp":
            kernel = self.kernel if self.rank > 1 else self.kernel[0]
            return pool(x, self.p, kernel, self.stride, self.ceil_mode)
        override = [int(self.divisor)] if self.divisor.isdigit() else []
        padded = self.divisor != "valid"
        return pool(x, self.kernel, self.stride, self.pad, self.ceil_mode, padded, *override)


SCHEMA = (
    "str kind, int rank, int[] kernel, int[] stride, int[] pad, int[] dilation, SymInt[] output, "
    "bool ceil_mode, str divisor, float p, float scale, int samples, bool aligned, str indices, "
    "bool channels_last"
)


def sizes(value: Any, rank: int) -> Sizes:
    """One for each axis, from any of the forms that PyTorch's modules take."""
    if not isinstance(value, (tuple, list)):
        return (value,) * rank
    return tuple(value) * rank if len(value) == 1 else tuple(value)


def is_channels_last(x: Tensor) -> bool:
    """Also true of a slice of such a batch."""
    return not x.is_contiguous() and x.dim() > 2 and x.stride(1) == 1 and x.size(1) > 1
