"""Buffers that every contender shares, and the comparison of results.

A tensor here is indexed as N x C x spatial, and its strides carry the layout.
"""

import math
import mmap
from collections.abc import Sequence

import torch
from torch import Tensor

from peers.problem import Problem

TYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f64": torch.float64,
    "u8": torch.uint8,
    "i8": torch.int8,
    "i32": torch.int32,
    "i64": torch.int64,
}
SPARE_ELEMENTS = 128  # XNNPACK may read a little past the end


def poison(tensor: Tensor) -> Tensor:
    """Fills it with a value that shows what a kernel has not written."""
    return tensor.fill_(
        math.nan if tensor.is_floating_point() else -77 if tensor.is_signed() else 77
    )


def allocate(shape: Sequence[int], dtype: torch.dtype, channels_last: bool) -> Tensor:
    """Dense, aligned to 64 bytes, and poisoned."""
    count = math.prod(shape)
    flat = poison(torch.empty(count + SPARE_ELEMENTS, dtype=dtype))[:count]
    if channels_last and len(shape) > 2:
        return flat.view(shape[0], *shape[2:], shape[1]).movedim(-1, 1)
    return flat.view(*shape)


def grow_heap(size: int) -> None:
    """Leaves that many touched bytes free, so that later allocations cause no page faults."""
    torch.empty(min(size, 1 << 30), dtype=torch.uint8)[:: mmap.PAGESIZE] = 0


def as_stored(tensor: Tensor, channels_last: bool) -> Tensor:
    """With its axes in the layout's order."""
    return tensor.movedim(1, -1) if channels_last and tensor.dim() > 2 else tensor


def stored_shape(tensor: Tensor, channels_last: bool) -> tuple[int, ...]:
    return tuple(as_stored(tensor, channels_last).shape)


def with_padded_rows(tensor: Tensor, channels_last: bool) -> Tensor:
    """A copy that is a crop of an image which is at least a sixteenth wider. Long rows start at
    multiples of 64 bytes, as they do in a camera's or a decoder's buffer."""
    if tensor.dim() < 3 or tensor.shape[-1] == 1:
        return tensor
    width = tensor.shape[-1]
    pixel_bytes = tensor.element_size() * (tensor.shape[1] if channels_last else 1)
    step = 64 // math.gcd(64, pixel_bytes) if width >= 256 else 1
    wider = math.ceil(width * 17 / 16 / step) * step
    image = allocate((*tensor.shape[:-1], wider), tensor.dtype, channels_last)
    return image[..., :width].copy_(tensor)


def _largest_finite(tensor: Tensor) -> float:
    return float(tensor.nan_to_num(0, 0, 0).abs_().max()) if tensor.numel() else 0


def _tolerance(problem: Problem, source: Tensor) -> tuple[float, float]:
    """The relative and absolute error allowed against a peer."""
    if not problem.backward and problem.op in ("max", "unpool", "roi_pool"):
        return 0, 0
    if problem.is_quantised:
        return 0, 1
    relative, absolute = 1e-5, 1e-6
    if problem.op == "roi_align":
        absolute = 1e-4
    elif problem.dtype == "f64":
        relative, absolute = 1e-12, 1e-13
    absolute *= _largest_finite(source)
    if problem.dtype in ("f16", "bf16"):  # one unit in the last place, subnormal results included
        limits = torch.finfo(source.dtype)
        return relative + limits.eps, absolute + limits.eps * limits.smallest_normal
    return relative, absolute


def difference(
    problem: Problem,
    inputs: dict[str, Tensor],
    expected: dict[str, Tensor],
    actual: dict[str, Tensor],
) -> str | None:
    """Says where `actual` strays from PyTorch's `expected`, if it does."""
    for name, want in expected.items():
        got = actual[name]
        if got.shape != want.shape:
            return f"{name} has the shape {tuple(got.shape)}, but PyTorch's has {tuple(want.shape)}"
        if torch.equal(got, want):
            continue
        source = inputs["dy" if problem.backward else "x"]
        relative, absolute = (0.0, 0.0) if name == "indices" else _tolerance(problem, source)
        # This is several times as fast as the test below, which also deals with NaN and infinity.
        is_float = want.is_floating_point()
        if is_float and (got - want).abs_().sub_(want.abs(), alpha=relative).max() <= absolute:
            continue
        wrong = ~torch.isclose(got.double(), want.double(), relative, absolute, equal_nan=True)
        if wrong.any():
            at = tuple(wrong.nonzero()[0].tolist())
            return (
                f"{int(wrong.sum())} of {wrong.numel()} values of {name} differ; at {at} it has "
                f"{got[at].item():.9g}, but PyTorch has {want[at].item():.9g}"
            )
    return None
