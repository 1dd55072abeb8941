"""ROIAlign for rotated boxes and for volumes, from PyTorch's basic operators, on any device.

It serves where no kernel can. The samples of all boxes form one flat list, so there is no loop over
the boxes for a tracer to unroll. Coordinates are f32, as in a kernel, and are listed as a shape's
axes are, with x last. TorchScript compiles this file.
"""

import math

import torch
from torch import Tensor

from poolgen._errors import BadBoxError
from poolgen.torch._rois import Boxes, rois_of


def align(
    x: Tensor,
    boxes: Boxes,
    output: list[int],
    scale: float,
    samples: int,
    aligned: bool,
    angle_unit: str,
    clockwise: bool,
) -> Tensor:
    """The boxes are rotated if there is an `angle_unit`."""
    rank = len(output)
    is_fit = isinstance(x, Tensor) and x.dim() == rank + 2
    torch._assert(is_fit, f"the input must be a tensor with {rank + 2} axes")
    torch._assert(x.is_floating_point(), "the input must have a floating-point type")
    rois = rois_of(boxes, 2 * rank if angle_unit == "" else 5)
    if x.is_meta:
        return x.new_empty([rois.size(0), x.size(1)] + output)  # noqa: RUF005, for TorchScript

    is_good = _is_good(rois, x.size(0), scale, rank)
    rois = torch.where(is_good[:, None], rois, torch.zeros_like(rois))
    first, second = (rois[:, 1 : 1 + 2 * rank] * scale).chunk(2, 1)
    first = first.flip(1) - (0.5 if aligned else 0.0)
    sides = second.flip(1)
    if angle_unit == "":
        sides = sides - (0.5 if aligned else 0.0) - first
    if not aligned:
        sides = sides.clamp(min=1.0)

    # Samples are laid out upright. A rotated box's are then turned about its centre.
    starts = first if angle_unit == "" else sides / -2
    angles = _radians(rois[:, -1], angle_unit, clockwise)
    bins = torch.tensor(output, device=x.device)
    if samples > 0:
        counts = torch.full_like(sides, samples, dtype=torch.int64)
        skipped, spans = torch.zeros_like(counts), counts * bins
    else:
        counts = (sides / bins).ceil().clamp(min=0).long()
        extents = torch.cat([rois.new_ones(1) * x.size(2 + axis) for axis in range(rank)])
        middles = extents / 2 if angle_unit == "" else _turned(extents / 2 - first, -angles)
        reach = extents.square().sum().sqrt() / 2
        skipped, spans = _near(middles - starts, reach, sides, counts * bins)

    box, numbers = _listed(spans)
    numbers, count, size = numbers + skipped[box], counts[box], (sides / bins)[box]
    bin_along = numbers // count
    points = starts[box] + bin_along * size + (numbers - bin_along * count + 0.5) * size / count
    if angle_unit != "":
        points = _turned(points, angles[box]) + first[box]
    values = _interpolated(x, rois[:, 0].long()[box], points, is_good[box])

    place, bins_in_box = box, 1
    for axis, length in enumerate(output):
        place, bins_in_box = place * length + bin_along[:, axis], bins_in_box * length
    sums = values.new_zeros([rois.size(0) * bins_in_box, x.size(1)])
    sums = sums.scatter_reduce(0, place[:, None].expand_as(values), values, "sum")
    divisors = counts.to(sums.dtype).prod(1).clamp(min=1)
    means = sums.view(rois.size(0), bins_in_box, x.size(1)) / divisors[:, None, None]
    y = means.transpose(1, 2).reshape([rois.size(0), x.size(1)] + output)  # noqa: RUF005
    y = y.to(x.dtype).contiguous()
    if not torch.jit.is_scripting():
        _refuse_bad_boxes(is_good, y)
    return y


def _is_good(rois: Tensor, batch: int, scale: float, rank: int) -> Tensor:
    images = rois[:, 0]
    has_image = (images >= 0) & (images < batch) & (images == images.floor())
    is_in_range = ((rois[:, 1 : 1 + 2 * rank] * scale).abs() <= 2.0**24).all(1)
    return has_image & is_in_range & rois[:, -1].isfinite()


@torch.jit.unused
def _refuse_bad_boxes(is_good: Tensor, y: Tensor) -> None:
    """A recorded graph cannot raise this error, and only gives zeros."""
    if torch.compiler.is_compiling() or torch.jit.is_tracing():
        return
    if not torch._C._functorch.is_batchedtensor(is_good) and not is_good.all():
        error = BadBoxError(
            f"box {int((~is_good).nonzero()[0])} has an image index outside the batch, or a number"
            " that is not finite or too large; its output is zero"
        )
        error.result = y
        raise error


def _radians(angles: Tensor, unit: str, clockwise: bool) -> Tensor:
    if unit == "degrees":
        angles = angles.fmod(360) * (math.pi / 180)
    return -angles if clockwise else angles


def _turned(points: Tensor, angles: Tensor) -> Tensor:
    down, across, sine, cosine = points[:, 0], points[:, 1], angles.sin(), angles.cos()
    return torch.stack([down * cosine - across * sine, down * sine + across * cosine], 1)


def _near(middles: Tensor, reach: Tensor, sides: Tensor, totals: Tensor) -> tuple[Tensor, Tensor]:
    """Along each axis of each box, how many samples come before those that may lie on the map, and
    how many those are. That bounds the work for a huge box. `middles` is where the map's middle is,
    from the box's first corner, and `reach` is how far the map extends from there."""
    reach = reach + 4 + (middles.abs().sum(1, keepdim=True) + reach) * 1e-6  # for rounding
    steps = (sides / totals.clamp(min=1)).clamp(min=1e-12)
    start = ((middles - reach) / steps).floor().clamp(0.0, 2.0**26).long().minimum(totals)
    end = ((middles + reach) / steps).ceil().clamp(0.0, 2.0**26).long().minimum(totals)
    return start, end - start


def _listed(spans: Tensor) -> tuple[Tensor, Tensor]:
    """For each point of every box's grid: the box, and the point's number along each axis."""
    totals = spans.prod(1)
    box = torch.arange(spans.size(0), device=spans.device).repeat_interleave(totals, 0)
    rest = torch.arange(box.size(0), device=spans.device) - (totals.cumsum(0) - totals)[box]
    numbers: list[Tensor] = []
    for span in spans[box].flip(1).unbind(1):
        numbers.insert(0, rest % span)
        rest = rest // span
    return box, torch.stack(numbers, 1)


def _interpolated(x: Tensor, images: Tensor, points: Tensor, is_wanted: Tensor) -> Tensor:
    """A row of channels for each point, in f32 at least."""
    corners = [(images, torch.ones_like(points[:, 0]))]  # each one's cell and weight
    for axis in range(x.dim() - 2):
        extent, position = x.size(2 + axis), points[:, axis]
        is_wanted = is_wanted & (position >= -1) & (position <= extent)
        position = position.clamp(min=0).clamp(max=extent - 1)
        low = position.floor().long()
        ends = [(low, 1 - (position - low)), ((low + 1).clamp(max=extent - 1), position - low)]
        more: list[tuple[Tensor, Tensor]] = []
        for cell, weight in corners:
            more += [(cell * extent + end, weight * share) for end, share in ends]
        corners = more

    # The first row is zeros, for the points that are not wanted or have an empty map to read.
    pixels = torch.cat([x.new_zeros([1, x.size(1)]), x.flatten(2).transpose(1, 2).flatten(0, 1)])
    pixels = pixels if x.dtype == torch.float64 else pixels.float()
    values = pixels.new_zeros([1, 1])
    for cell, weight in corners:
        rows = (cell + 1).clamp(min=0) * is_wanted.long()
        values = values + pixels.index_select(0, rows) * weight[:, None]
    return values
