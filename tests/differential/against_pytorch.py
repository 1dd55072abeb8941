"""Runs one generated kernel on awkward data, and compares it with PyTorch, torchvision or mmcv."""

import math
from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor

from peers import mmcv_ops, sampled_boxes, torch_ops
from peers.cases import Draw, coarse_noise, make_case, random_x, turned
from peers.problem import Problem

# Runs a problem's kernel on tensors that are named as its operands are.
Execute = Callable[[Problem, dict[str, Tensor]], None]
Oracle = Callable[[Problem], torch_ops.Forward]

BORDER_MARGIN = 1e-4  # in cells


def _chance(probability: float) -> bool:
    return bool(torch.rand(()) < probability)


def awkward_x(problem: Problem) -> Tensor:
    x = random_x(problem)
    if problem.is_quantised or problem.op not in ("max", "avg", "roi_pool"):
        return x
    if _chance(0.4):  # ties, and all negative, which shows up padding that is read as zero
        x = coarse_noise(problem.shape, 1).mul(3).round() - 4
    # torchvision's RoIPool skips NaN and stops short of -inf, so it is no oracle for those.
    if problem.op != "roi_pool" and _chance(0.3):
        for value, share in ((-math.inf, 0.3 if problem.op == "max" else 0.002), (math.nan, 0.004)):
            x[torch.rand(problem.shape) < share] = value
    return x


def _grazes_border(problem: Problem, box: Tensor) -> bool:
    for level, (_, _, *extents) in enumerate(problem.level_shapes.values()):
        one_level = replace(problem, scale=problem.scale / 2**level)
        [counts] = sampled_boxes.sample_counts(one_level, box).tolist()
        for at, n in zip(sampled_boxes.positions(one_level, box, counts), extents, strict=True):
            if (torch.minimum((at + 1).abs(), (at - n).abs()) < BORDER_MARGIN).any():
                return True
    return False


def clear_of_border(problem: Problem, rois: Tensor) -> Tensor:
    """Moves rotated boxes until no sample lies where the map's value jumps to 0. There, the last
    bit of a sine decides the result, and each library rounds that in its own way."""
    for box in rois.unsqueeze(1):
        while _grazes_border(problem, box):
            box[:, 1:3] += torch.randint(-8, 9, (2,)) / 64 / problem.scale
    return rois


def _can_invert(problem: Problem) -> bool:
    """No peer routes an inverted box to a level, and two refuse some aligned ones."""
    if problem.levels > 1 or (mmcv_ops.serves(problem) and problem.aligned):
        return False
    return problem.needs_grid_sample or bool(problem.samples) or not problem.aligned


def awkward_boxes(problem: Problem) -> Tensor:
    """Boxes of all sizes, in and around the map. Some are empty, inverted or on whole cells."""
    count, extent = problem.boxes, torch.tensor(problem.spatial[::-1])
    corner = (torch.rand(count, problem.rank) * 1.4 - 0.3) * extent
    sides = torch.rand(count, problem.rank) ** 2 * 1.3 * extent
    if problem.levels > 1:  # from below the lowest level's size in pixels to above the highest's
        sides = 40 * 25 ** torch.rand(count, 1) * (0.7 + 0.6 * torch.rand(count, 2)) * problem.scale
    kind = torch.rand(count, 1)
    sides = torch.where(kind < 0.08, 0, sides)
    if _can_invert(problem):
        sides = torch.where(kind > 0.92, -sides, sides)
    cells = torch.cat([corner, corner + sides], 1)
    cells = torch.where(torch.rand(count, 1) < 0.2, cells.round(), cells)
    upright = torch.cat([torch.randint(problem.shape[0], (count, 1)), cells / problem.scale], 1)
    if not problem.rotated:
        return upright
    turns = torch.rand(count, 1) * 4 - 2
    turns = torch.where(torch.rand(count, 1) < 0.25, (turns * 4).round() / 4, turns)
    return clear_of_border(problem, turned(problem, upright, turns))


def usual_oracle(problem: Problem) -> torch_ops.Forward:
    return (mmcv_ops.forward if mmcv_ops.serves(problem) else torch_ops.forward)(problem)


def check(
    problem: Problem,
    execute: Execute,
    oracle: Oracle = usual_oracle,
    draw_x: Draw = awkward_x,
    draw_boxes: Draw = awkward_boxes,
) -> str | None:
    """Returns what is wrong, if anything is."""
    case = make_case(problem, draw_x, draw_boxes, oracle)
    outputs = case.fresh_outputs()
    execute(problem, case.inputs | outputs)
    return case.difference(outputs)
