"""Checks a generated f64 backward kernel against central differences of the generated forward one.

For any direction v of an input, sum(dx * v) must be the slope of sum(dy * y) along v. PyTorch only
holds the arrays here and gives their shapes.
"""

import math
from dataclasses import replace

import torch
from torch import Tensor

from differential.against_pytorch import Execute, awkward_boxes
from peers.cases import make_case
from peers.problem import Problem

DIRECTIONS = 4
STEP = 1e-7  # far below the gaps in `_distinct_x`, so that no maximum changes its winner
TOLERANCE = 1e-6  # of the terms' root sum of squares; ROIAlign's weights have only f32's precision


def differentiable(problem: Problem) -> Problem:
    """Unpool gives a gradient even to an overwritten value, so its windows must lie apart."""
    if problem.op != "unpool":
        return problem
    return replace(problem.with_window(problem.kernel), output=())


def _distinct_x(problem: Problem) -> Tensor:
    """A shuffle of evenly spaced values from 1 to 3, where every power is smooth."""
    count = math.prod(problem.shape)
    return 1 + 2 * torch.randperm(count, dtype=torch.float64).view(problem.shape) / count


def check(problem: Problem, execute: Execute) -> str | None:
    """Returns what is wrong, if anything is."""
    case = make_case(problem, _distinct_x, awkward_boxes)
    tensors, gradients = case.inputs, case.fresh_outputs()
    dy = tensors["dy"].normal_()

    def y_at(value: Tensor, point: Tensor) -> Tensor:
        value.copy_(point)
        execute(problem.forward_pass(), tensors)
        return tensors["y"].clone()

    execute(problem.forward_pass(), tensors)  # the backward pass reads poolgen's own y and indices
    execute(problem, tensors | gradients)
    for name, gradient in gradients.items():
        value = tensors[name.removeprefix("d")]
        centre = value.clone()
        for _ in range(DIRECTIONS):
            direction = torch.rand_like(centre) * 2 - 1
            ahead, behind = (y_at(value, centre + step * direction) for step in (STEP, -STEP))
            terms = dy * (ahead - behind) / (2 * STEP)
            slope, claimed = float(terms.sum()), float((gradient * direction).sum())
            # The subtraction leaves y's own rounding, divided by the step.
            rounding = 8 * torch.finfo(torch.float64).eps * float((dy * ahead).norm()) / STEP
            if not abs(slope - claimed) <= TOLERANCE * float(terms.norm()) + rounding:
                return f"{name} gives the slope {claimed:.10g}, but differences give {slope:.10g}"
        value.copy_(centre)
    return None
