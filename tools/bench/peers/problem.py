"""The problems that poolgen and its peers have in common, and their spelling for poolgen.

Shapes here are always N x C x spatial, whatever the layout. Output sizes are not worked out here:
they come from PyTorch, so that they check poolgen's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

Sizes = tuple[int, ...]

QUANTISED_TYPES = ("u8", "i8")
FLOAT_TYPES = ("f32", "f16", "bf16", "f64")


def spell(sizes: Sequence[int | str]) -> str:
    return "x".join(map(str, sizes))


@dataclass(frozen=True)
class Problem:
    op: str
    shape: Sizes
    channels_last: bool = False
    dtype: str = "f32"
    backward: bool = False
    # One for each spatial axis, or all empty for adaptive windows and ROI operators.
    kernel: Sizes = ()
    stride: Sizes = ()
    pad: Sizes = ()
    dilation: Sizes = ()
    ceil_mode: bool = False
    divisor: str = "padded"  # or "valid", or a number
    p: float = 2
    output: Sizes = ()
    indices: str = ""  # their type
    in_scale: float = 1
    in_zero: int = 0
    boxes: int = 0
    scale: float = 1
    samples: int = 0
    aligned: bool = False
    roi_reduce: str = ""  # or "max", for roi_align
    roi_border: str = "clamp"
    rotated: bool = False
    angle_unit: str = "radians"
    clockwise: bool = False
    levels: int = 1  # of a feature pyramid, each half the size of the last
    strided: bool = False

    @property
    def spatial(self) -> Sizes:
        return self.shape[2:]

    @property
    def rank(self) -> int:
        return len(self.spatial)

    @property
    def layout(self) -> str:
        axes = "dhw"[-self.rank :]
        return f"n{axes}c" if self.channels_last else f"nc{axes}"

    @property
    def is_roi(self) -> bool:
        return self.op.startswith("roi_")

    @property
    def has_roi_options(self) -> bool:
        """Whether it asks for what no library's ROIAlign offers."""
        return self.op == "roi_align" and (self.roi_reduce == "max" or self.roi_border == "zero")

    @property
    def needs_grid_sample(self) -> bool:
        """Whether it is a form of ROIAlign that torchvision and ONNX Runtime lack."""
        return self.op == "roi_align" and (self.rotated or self.rank == 3 or self.has_roi_options)

    @property
    def level_shapes(self) -> dict[str, Sizes]:
        """The feature maps by operand name. There is only x, unless this is a pyramid."""
        return {
            f"x{level or ''}": (*self.shape[:2], *(-(-n // 2**level) for n in self.spatial))
            for level in range(self.levels)
        }

    @property
    def is_quantised(self) -> bool:
        return self.dtype in QUANTISED_TYPES

    @property
    def is_global(self) -> bool:
        return self.kernel == self.spatial and not any(self.pad) and not self.is_dilated

    @property
    def is_dilated(self) -> bool:
        return any(step != 1 for step in self.dilation)

    @property
    def counts_padding(self) -> bool:
        return self.op == "avg" and self.divisor == "padded" and any(self.pad)

    def with_window(self, kernel: Sizes) -> "Problem":
        """The problem with dense, unpadded windows that lie side by side."""
        rank = len(kernel)
        return replace(self, kernel=kernel, stride=kernel, pad=(0,) * rank, dilation=(1,) * rank)

    def with_sliding_window(self, size: int) -> "Problem":
        """The problem with a window of an odd size around every element."""
        stride, pad = (1,) * self.rank, (size // 2,) * self.rank
        return replace(self.with_window((size,) * self.rank), stride=stride, pad=pad)

    def forward_pass(self) -> "Problem":
        """The forward problem that writes whatever this one reads."""
        has_winners = self.op == "roi_pool" or self.roi_reduce == "max"
        saves_indices = has_winners and self.backward and not self.indices
        return replace(self, backward=False, indices="i32" if saves_indices else self.indices)

    def with_even_windows(self) -> "Problem":
        """Adaptive windows of one size as ordinary ones, which more peers have."""
        if self.is_roi or self.kernel:
            return self
        axes = list(zip(self.spatial, self.output, strict=True))
        if any(n % m for n, m in axes):
            return self
        return replace(self.with_window(tuple(n // m for n, m in axes)), output=())

    def overhang(self, output: Sizes) -> Sizes:
        """How far the last of `output` windows reaches past the padding, on each axis."""
        axes = zip(
            self.spatial, output, self.kernel, self.stride, self.pad, self.dilation, strict=True
        )
        return tuple(max(0, (m - 1) * s + (k - 1) * d + 1 - n - 2 * a) for n, m, k, s, a, d in axes)

    def shape_setting(self, shape: Sequence[int | str] = ()) -> str:
        """`shape=` in the layout's own order, for the problem's shape or for another."""
        batch, channels, *spatial = shape or self.shape
        stored = (batch, *spatial, channels) if self.channels_last else (batch, channels, *spatial)
        return f"shape={spell(stored)}"

    def open_line(
        self, *, batch: bool = False, channels: bool = False, spatial: bool = False
    ) -> str:
        """The line with `?` for those extents."""
        is_open = (batch, channels, *[spatial] * self.rank)
        shape: list[int | str] = ["?" if o else n for o, n in zip(is_open, self.shape, strict=True)]
        plain = self.with_window(()) if self.is_global else self
        line = plain.line().replace(self.shape_setting(), self.shape_setting(shape))
        return f"{line} kernel=global" if self.is_global else line

    @property
    def has_generic_kernel(self) -> bool:
        is_plain = not (self.backward or self.indices or self.is_roi or self.op == "unpool")
        return is_plain and bool(self.kernel)

    def generic_line(self) -> str:
        """The kernel of a generic set that serves the problem."""
        size = self.kernel[0]
        is_listed = set(self.kernel) == {size} and 2 <= size <= 13 and not self.is_dilated
        line = replace(self.with_window(()), ceil_mode=False).line()
        line = line.replace(self.shape_setting(), self.shape_setting("?" * len(self.shape)))
        return f"{line} kernel={size if is_listed else '? dilation=?'} stride=? pad=?"

    def line(self) -> str:
        """The problem as poolgen reads it."""
        words = [self.op, self.shape_setting(), f"layout={self.layout}"]
        if self.backward:
            words.append("pass=backward")
        plain = Problem(self.op, self.shape).with_window(self.kernel)
        for key in _OPTION_KEYS:
            value = getattr(self, key)
            if value != getattr(plain, key) or (key == "kernel" and value):
                words.append(f"{key}={spell(value) if isinstance(value, tuple) else value}".lower())
        return " ".join(words)


_OPTION_KEYS = (
    *("dtype", "kernel", "stride", "pad", "dilation", "ceil_mode", "divisor", "p", "output"),
    *("indices", "in_scale", "in_zero", "scale", "samples", "aligned", "roi_reduce", "roi_border"),
    *("rotated", "angle_unit", "clockwise", "levels", "strided"),
)
