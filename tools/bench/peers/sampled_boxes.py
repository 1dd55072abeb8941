"""ROIAlign made from PyTorch's grid_sample, for the forms that torchvision lacks.

It serves rotated boxes, volumes, `roi_reduce=max` and `roi_border=zero`, both as the source of
expected results and as a peer. Axes are in a shape's order here, with the depth first.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from peers.problem import Problem

# grid_sample takes positions as fractions of the extent, which f32 holds too coarsely beyond this.
_LONGEST_F32_AXIS = 256


@dataclass(frozen=True)
class _Group:
    """Boxes on one image that have the same numbers of samples."""

    rows: Tensor | slice
    counts: Sequence[int]


def radians(problem: Problem, rois: Tensor) -> Tensor:
    """In f64, and before `clockwise` applies."""
    angles = rois[:, 5].double()
    return ((angles + 180) % 360 - 180).deg2rad() if problem.angle_unit == "degrees" else angles


def _starts_and_sides(problem: Problem, rois: Tensor) -> tuple[Tensor, Tensor]:
    """In cells. A rotated box is upright here, around the origin."""
    first, second = (rois[:, 1 : 1 + 2 * problem.rank] * problem.scale).chunk(2, 1)
    starts = first - problem.aligned / 2
    sides = second if problem.rotated else second - problem.aligned / 2 - starts
    if not problem.aligned:
        sides = sides.clamp(min=1)
    return (-sides / 2 if problem.rotated else starts).flip(1), sides.flip(1)


def sample_counts(problem: Problem, rois: Tensor) -> Tensor:
    """For each box, the samples in a bin along each axis."""
    _, sides = _starts_and_sides(problem, rois)
    if problem.samples:
        return torch.full_like(sides, problem.samples, dtype=torch.int64)
    return (sides / sides.new_tensor(problem.output)).ceil().clamp(min=0).long()


def positions(problem: Problem, rois: Tensor, counts: Sequence[int]) -> list[Tensor]:
    """Each axis's coordinates in cells, indexed by the sample in a bin, the box and the bin."""
    starts, sides = _starts_and_sides(problem, rois)
    rank, along = problem.rank, []
    per_box = (len(rois), *[1] * rank)

    def steps(count: int, later_axes: int) -> Tensor:
        return torch.arange(count, device=rois.device).view(count, *[1] * later_axes)

    for axis, (bins, count) in enumerate(zip(problem.output, counts, strict=True)):
        start, size = starts[:, axis].view(per_box), sides[:, axis].view(per_box) / bins
        bin_start = start + steps(bins, rank - 1 - axis) * size
        along.append(bin_start + (steps(count, 2 * rank - axis) + 0.5) * size / count)
    if problem.rotated:
        angles = radians(problem, rois).view(per_box) * (-1 if problem.clockwise else 1)
        # They are rounded as the manual says, since on a large map their last bit shows.
        sin, cos = ((part * 2**24).round().float() / 2**24 for part in (angles.sin(), angles.cos()))
        x, y = (rois[:, n].view(per_box) * problem.scale - problem.aligned / 2 for n in (1, 2))
        down, right = along
        along = [down * cos - right * sin + y, down * sin + right * cos + x]
    shape = (math.prod(counts), len(rois), math.prod(problem.output))
    return [coordinates.reshape(shape) for coordinates in torch.broadcast_tensors(*along)]


def _groups(problem: Problem, rois: Tensor, image: int) -> list[_Group]:
    """There is always one, so that every map has a gradient."""
    if problem.samples and problem.shape[0] == 1:  # nothing here waits for a GPU
        return [_Group(slice(None), [problem.samples] * problem.rank)]
    rows_by_counts: dict[tuple[int, ...], list[int]] = {(1,) * problem.rank: []}
    boxes = zip(rois[:, 0].tolist(), sample_counts(problem, rois).tolist(), strict=True)
    for row, (owner, counts) in enumerate(boxes):
        if owner == image and all(counts):
            rows_by_counts.setdefault(tuple(counts), []).append(row)
    return [
        _Group(rois.new_tensor(rows, dtype=torch.int64), counts)
        for counts, rows in rows_by_counts.items()
    ]


def _interpolate(problem: Problem, image: Tensor, points: Sequence[Tensor]) -> Tensor:
    """The values of one image at the points, by channel and then by point."""
    axes = list(zip(points, image.shape[2:], strict=True))
    if max(image.shape[2:]) > _LONGEST_F32_AXIS:
        image = image.double()
    grid = torch.stack([(2 * at.to(image.dtype) + 1) / n - 1 for at, n in axes[::-1]], -1)
    grid = grid.view(*[1] * problem.rank, *grid.shape)
    padding = "border" if problem.roi_border == "clamp" else "zeros"
    values = functional.grid_sample(image, grid, "bilinear", padding, False).flatten(2).squeeze(0)
    if problem.roi_border == "clamp":
        inside = torch.stack([(at >= -1) & (at <= n) for at, n in axes]).all(0)
        if inside.is_cuda or not inside.all():
            values = values.mul_(inside)
    return values


def roi_align(problem: Problem, x: Tensor, rois: Tensor) -> tuple[Tensor, Tensor | None]:
    """y, and the indices if the problem has any. One call of grid_sample serves each image."""
    rois, shape = rois.float(), (len(rois), x.shape[1], math.prod(problem.output))
    y = x.new_zeros(shape)
    saves_indices = bool(problem.forward_pass().indices)
    indices = x.new_zeros(shape, dtype=torch.int64) if saves_indices else None
    for number, image in enumerate(x.split(1) if len(x) > 1 else [x]):
        groups = _groups(problem, rois, number)
        placed = [positions(problem, rois[group.rows], group.counts) for group in groups]
        points = [torch.cat([at.flatten() for at in axis]) for axis in zip(*placed, strict=True)]
        parts = _interpolate(problem, image, points).split([at[0].numel() for at in placed], 1)
        for group, at, part in zip(groups, placed, parts, strict=True):
            samples = part.unflatten(1, at[0].shape)
            if indices is not None:
                pooled, winners = samples.max(1)
                indices[group.rows] = winners.transpose(0, 1)
            else:
                pooled = samples.amax(1) if problem.roi_reduce == "max" else samples.mean(1)
            y[group.rows] = pooled.transpose(0, 1).to(x.dtype)
    unflattened = None if indices is None else indices.unflatten(2, problem.output)
    return y.unflatten(2, problem.output), unflattened
