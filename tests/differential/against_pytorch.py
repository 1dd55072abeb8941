"""Runs one generated kernel on awkward data, and compares it with PyTorch or torchvision."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from peers.cases import coarse_noise, make_case, random_x
from peers.problem import Problem

# Runs a problem's kernel on tensors that are named as its operands are.
Execute = Callable[[Problem, dict[str, Tensor]], None]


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


def awkward_boxes(problem: Problem) -> Tensor:
    """Boxes of all sizes, in and around the map. Some are empty, inverted or on whole cells."""
    count, extent = problem.boxes, torch.tensor(problem.spatial[::-1])
    corner = (torch.rand(count, 2) * 1.4 - 0.3) * extent
    sides = torch.rand(count, 2) ** 2 * 1.3 * extent
    if problem.levels > 1:  # from below the lowest level's size in pixels to above the highest's
        sides = 40 * 25 ** torch.rand(count, 1) * (0.7 + 0.6 * torch.rand(count, 2)) * problem.scale
    kind = torch.rand(count, 1)
    sides = torch.where(kind < 0.08, 0, sides)
    # torchvision cannot take inverted boxes with aligned adaptive samples, or route them.
    if problem.levels == 1 and (problem.samples or not problem.aligned):
        sides = torch.where(kind > 0.92, -sides, sides)
    cells = torch.cat([corner, corner + sides], 1)
    cells = torch.where(torch.rand(count, 1) < 0.2, cells.round(), cells)
    return torch.cat([torch.randint(problem.shape[0], (count, 1)), cells / problem.scale], 1)


def check(problem: Problem, execute: Execute) -> str | None:
    """Returns what is wrong, if anything is."""
    case = make_case(problem, awkward_x, awkward_boxes)
    outputs = case.fresh_outputs()
    execute(problem, case.inputs | outputs)
    return case.difference(outputs)
