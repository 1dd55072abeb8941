"""Pooling layers with their elementwise neighbours, as poolgen and each peer write them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Block:
    name: str
    group: str
    shape: tuple[int, ...]  # channels first
    keys: str  # the problem line without its shape and layout
    eager: Callable[..., Tensor]  # takes x and then `operands`
    # The nodes of an ONNX graph that makes y from x and `operands`, all channels first.
    onnx: str = ""
    operands: dict[str, Callable[[], Tensor]] = field(default_factory=dict)
    layouts: tuple[bool, ...] = (False, True)  # whether each is channels-last
    # Takes cv2, and x and y as images.
    opencv: Callable[[Any, Any, Any], object] | None = None

    @property
    def dtype(self) -> torch.dtype:
        return torch.uint8 if "dtype=u8" in self.keys else torch.float32


def _affine_relu(x: Tensor, gain: Tensor, shift: Tensor) -> Tensor:
    return torch.relu(torch.addcmul(shift[:, None, None], x, gain[:, None, None]))


def _affine(channels: int) -> dict[str, Callable[[], Tensor]]:
    return {"gain": lambda: torch.rand(channels) + 0.5, "shift": lambda: torch.randn(channels)}


def _peaks(x: Tensor) -> Tensor:
    return torch.where(functional.max_pool2d(x, 3, 1, 1) == x, x, 0)


def _relu6(x: Tensor) -> Tensor:
    """max_pool2d refuses large channels-last planes of bytes."""
    rows = torch.maximum(x[:, :, ::2], x[:, :, 1::2])
    return torch.maximum(rows[..., ::2], rows[..., 1::2]).clamp(0, 6)


def _gem(x: Tensor, p: Tensor | float = 3) -> Tensor:
    return x.clamp(min=1e-6).pow(p).mean((2, 3), keepdim=True).pow(1 / p)


def _sentence(x: Tensor, mask: Tensor, count: Tensor) -> Tensor:
    return torch.where(mask[:, None] != 0, x, 0).sum(2, keepdim=True) / count[:, None, None]


def _threshold(x: Tensor) -> Tensor:
    """Sums of bytes are exact in f64, which a running sum needs."""
    sums = functional.pad(x.double(), (16, 15, 16, 15), mode="replicate").cumsum(2).cumsum(3)
    box = sums[..., 31:, 31:] - sums[..., :-31, 31:] - sums[..., 31:, :-31] + sums[..., :-31, :-31]
    return (x > box / 961 - 5).to(torch.uint8) * 255


def _opencv_threshold(cv2: Any, x: Any, y: Any) -> object:
    return cv2.adaptiveThreshold(x, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 31, 5, y)


_PRE = "pre={relu(x*gain[c] + shift[c])}"
_PEAKS = "max kernel=3 stride=1 pad=1 post={where(y == x, x, 0)}"
_ONNX_AFFINE = """axes = Constant<value_ints = [1, 2]>() g = Unsqueeze(gain, axes)
    s = Unsqueeze(shift, axes) m = Mul(x, g) a = Add(m, s) r = Relu(a) """
_ONNX_WINDOW = "kernel_shape = [3, 3], pads = [1, 1, 1, 1]"
_ONNX_PEAKS = f"""m = MaxPool<{_ONNX_WINDOW}>(s) e = Equal(m, s) z = Constant<value_float = 0.0>()
    y = Where(e, s, z)"""
_ONNX_GEM = """low = Constant<value_float = 1e-6>() c = Max(x, low) r = Pow(c, p)
    m = GlobalAveragePool(r) q = Reciprocal(p) y = Pow(m, q)"""

BLOCKS = (
    Block(
        "affine_max",
        "cheap",
        (1, 64, 112, 112),
        f"max kernel=3 stride=2 pad=1 {_PRE}",
        lambda *arguments: functional.max_pool2d(_affine_relu(*arguments), 3, 2, 1),
        f"{_ONNX_AFFINE} y = MaxPool<{_ONNX_WINDOW}, strides = [2, 2]>(r)",
        _affine(64),
    ),
    Block(
        "affine_avg",
        "cheap",
        (1, 256, 56, 56),
        f"avg kernel=2 {_PRE}",
        lambda *arguments: functional.avg_pool2d(_affine_relu(*arguments), 2),
        f"{_ONNX_AFFINE} y = AveragePool<kernel_shape = [2, 2], strides = [2, 2]>(r)",
        _affine(256),
    ),
    Block(
        "peak_test", "cheap", (1, 80, 128, 128), _PEAKS, _peaks, f"s = Identity(x) {_ONNX_PEAKS}"
    ),
    Block(
        "poolformer",
        "cheap",
        (1, 64, 56, 56),
        "avg kernel=3 stride=1 pad=1 divisor=valid post={y - x}",
        lambda x: functional.avg_pool2d(x, 3, 1, 1, count_include_pad=False) - x,
        f"m = AveragePool<{_ONNX_WINDOW}>(x) y = Sub(m, x)",
    ),
    Block(
        "gem_cubed",
        "cheap",
        (1, 2048, 16, 16),
        "avg kernel=global pre={pow(max(x, 1e-6), 3)} post={pow(y, 1/3)}",
        _gem,
        f"p = Constant<value_float = 3.0>() {_ONNX_GEM}",
    ),
    Block(
        "keypoint_peaks",
        "other",
        (1, 80, 128, 128),
        f"{_PEAKS} pre={{sigmoid(x)}}",
        lambda x: _peaks(torch.sigmoid(x)),
        f"s = Sigmoid(x) {_ONNX_PEAKS}",
    ),
    Block(
        "relu6",
        "other",
        (1, 64, 112, 112),
        "max dtype=u8 kernel=2 post={clamp(y, 0, 6)}",
        _relu6,
        """m = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(x)
            top = Constant<value = uint8 {6}>() y = Clip(m, , top)""",
    ),
    Block(
        "densenet_head",
        "other",
        (1, 1024, 7, 7),
        f"avg kernel=global {_PRE}",
        lambda *arguments: _affine_relu(*arguments).mean((2, 3), keepdim=True),
        f"{_ONNX_AFFINE} y = GlobalAveragePool(r)",
        _affine(1024),
    ),
    Block(
        "gem_learnt",
        "other",
        (1, 2048, 16, 16),
        "avg kernel=global pre={pow(max(x, 1e-6), p[])} post={pow(y, 1/p[])}",
        _gem,
        _ONNX_GEM,
        {"p": lambda: torch.tensor(2.9)},
    ),
    Block(
        "sentence",
        "other",
        (32, 384, 128),
        "avg kernel=global divisor=1 pre={where(mask[n,w], x, 0)} post={y / count[n]}",
        _sentence,
        """last = Constant<value_ints = [2]>() both = Constant<value_ints = [1, 2]>()
            m = Unsqueeze(mask, last) s = MatMul(x, m) c = Unsqueeze(count, both) y = Div(s, c)""",
        {"mask": lambda: (torch.rand(32, 128) < 0.8).float(), "count": lambda: torch.rand(32) + 99},
        layouts=(True,),
    ),
    Block(
        "threshold",
        "other",
        (1, 1, 1080, 1920),
        "avg dtype=u8 kernel=31 stride=1 pad=15 pad_mode=edge post={255 * (x > y - 5)}",
        _threshold,
        layouts=(False,),
        opencv=_opencv_threshold,
    ),
)
