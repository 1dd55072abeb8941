"""A layer without its shape: what the modules hand to the operators, which add the shape."""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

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
    angle_unit: str = ""  # only rotated boxes have one
    clockwise: bool = False

    @classmethod
    def from_arguments(cls, arguments: Sequence[Any]) -> "Layer":
        fields: list[Any] = [tuple(item) if isinstance(item, list) else item for item in arguments]
        return cls(*fields)

    @property
    def has_boxes(self) -> bool:
        return self.kind in ("roi_align", "roi_pool")

    @property
    def box_numbers(self) -> int:
        """How many describe a box, apart from its image's."""
        return 5 if self.angle_unit else 2 * self.rank

    def dense(self, x: Tensor) -> Tensor:
        """An operand in the layer's layout, copied only if it is not already."""
        if x.is_neg() or x._is_zerotensor():  # their memory does not hold their values
            x = x.clone()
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
        if self.angle_unit:
            keys |= {"rotated": True, "angle_unit": self.angle_unit, "clockwise": self.clockwise}
        if self.channels_last:
            keys["layout"] = ("nwc", "nhwc", "ndhwc")[self.rank - 1]
        return keys

    def result_types(self, x: Tensor) -> list[torch.dtype]:
        if not self.indices or self.kind == "unpool":
            return [x.dtype]
        return [x.dtype, {"u8": torch.uint8, "i32": torch.int32, "i64": torch.int64}[self.indices]]


# Stored programs from torch.export call the operators, so each further argument needs a default.
SCHEMA = (
    "str kind, int rank, int[] kernel, int[] stride, int[] pad, int[] dilation, SymInt[] output, "
    "bool ceil_mode, str divisor, float p, float scale, int samples, bool aligned, str indices, "
    'bool channels_last, str angle_unit="", bool clockwise=False'
)


def sizes(value: Any, rank: int) -> Sizes:
    """One for each axis, from any of the forms that PyTorch's modules take."""
    items = tuple([whole(item) for item in value]) if is_list(value) else (whole(value),)
    return items * rank if len(items) == 1 else items


def is_list(value: Any) -> bool:
    if value is None or isinstance(value, (int, torch.SymInt)):
        return False
    return isinstance(value, (tuple, list, range)) or getattr(value, "ndim", 0) > 0


def whole(value: Any) -> Any:
    """Turns NumPy's integers and tensors into Python's. Raises TypeError for a fraction."""
    if value is None or isinstance(value, (int, torch.SymInt)):
        return value
    return operator.index(value)


def needs_gradient(*tensors: Tensor) -> bool:
    return torch.is_grad_enabled() and any(x.requires_grad for x in tensors)


def is_channels_last(x: Tensor) -> bool:
    """Also true of a slice of such a batch."""
    return not x.is_contiguous() and x.dim() > 2 and x.stride(1) == 1 and x.size(1) > 1
