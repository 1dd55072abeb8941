"""Holds rotated boxes and volumes to other libraries' conventions, with every flag that they have.

Each comparison is then repeated with one option of poolgen's changed, and must fail. That shows
that its data can tell the conventions apart.

The status is 1 if any comparison fails, and 77 if the peers cannot be installed.
"""

import importlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from differential import against_pytorch
from differential.against_pytorch import Oracle, awkward_boxes, awkward_x, clear_of_border
from peers import command, mmcv_ops, torch_ops
from peers.cases import Draw, turned
from peers.kernels import Poolgen
from peers.problem import Problem
from peers.toolchain import use_wheels

# Without its dependencies, which leaves out the package that would report its use.
OPENVINO_WHEEL = "openvino==2026.4.1"

PLANE = Problem("roi_align", (2, 5, 19, 26), output=(3, 4), boxes=60, scale=0.25, aligned=True)
ROTATED = replace(PLANE, rotated=True)
VOLUME = replace(PLANE, shape=(2, 5, 6, 19, 26), output=(2, 3, 4))
BOTH = (False, True)


@dataclass(frozen=True)
class Comparison:
    peer: str
    problem: Problem
    oracle: Oracle
    draw_x: Draw = awkward_x
    draw_boxes: Draw = awkward_boxes

    @property
    def mistaken(self) -> Problem:
        """A neighbouring problem, which must give other results."""
        if self.problem.rotated and self.draw_boxes is not unturned_boxes:
            return replace(self.problem, clockwise=not self.problem.clockwise)
        return replace(self.problem, samples=2 - self.problem.samples)


def openvino(problem: Problem) -> torch_ops.Forward:
    use_wheels(OPENVINO_WHEEL)
    library, operators = map(importlib.import_module, ("openvino", "openvino.opset15"))

    def pool(x: Tensor, rois: Tensor) -> Tensor:
        arrays = [t.contiguous().numpy() for t in (x, rois[:, 1:], rois[:, 0].int())]
        inputs = [operators.parameter(array.shape, array.dtype) for array in arrays]
        options = (*problem.output, problem.samples, problem.scale, problem.clockwise)
        model = library.Model([operators.roi_align_rotated(*inputs, *options)], inputs)
        compiled = library.Core().compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
        return torch.tensor(compiled(arrays)[0])

    return pool


def boxes_with_area(problem: Problem) -> Tensor:
    """Neither empty nor inverted."""
    rois = awkward_boxes(problem)
    rois[:, 3:5] = rois[:, 3:5].abs() + 0.1
    return clear_of_border(problem, rois)


def torchvision_at_angle_0(problem: Problem) -> torch_ops.Forward:
    upright = torch_ops.forward(replace(problem, rotated=False))

    def pool(x: Tensor, rois: Tensor) -> Tensor:
        images, centres, sides, _ = rois.split([1, 2, 2, 1], 1)
        return upright(x, torch.cat([images, centres - sides / 2, centres + sides / 2], 1))

    return pool


def unturned_boxes(problem: Problem) -> Tensor:
    """On whole pixels, so that corners and centres convert exactly. Without `aligned`, a side under
    one cell grows from its corner in torchvision and around its centre here, so there is none."""
    upright = awkward_boxes(replace(problem, rotated=False)).round()
    rois = turned(problem, upright, torch.zeros(problem.boxes, 1))
    rois[:, 3:5] = rois[:, 3:5].abs().clamp(min=0 if problem.aligned else 1 / problem.scale)
    return clear_of_border(problem, rois)


def torchvision_on_a_slice(problem: Problem) -> torch_ops.Forward:
    depth, *bins = problem.output
    flat = replace(problem, shape=(*problem.shape[:2], *problem.spatial[1:]), output=tuple(bins))
    pool = torch_ops.forward(flat)
    return lambda x, rois: torch.stack([pool(x[:, :, 0], rois[:, [0, 1, 2, 4, 5]])] * depth, 2)


def same_at_every_depth(problem: Problem) -> Tensor:
    return awkward_x(problem)[:, :, :1].expand(problem.shape)


def boxes_within_the_depth(problem: Problem) -> Tensor:
    rois = awkward_boxes(problem)
    ends = torch.rand(problem.boxes, 2).sort().values * (problem.spatial[0] - 1) + torch.arange(2)
    rois[:, [3, 6]] = ends / problem.scale
    # torchvision cannot take an inverted box with aligned adaptive samples.
    rois[:, 4:6] = torch.maximum(rois[:, 4:6], rois[:, 1:3])
    return rois


def comparisons() -> Iterator[Comparison]:
    for samples, first, second in itertools.product((2, 0), BOTH, BOTH):
        rotated = replace(ROTATED, samples=samples, aligned=first, channels_last=first)
        for backward in BOTH:
            problem = replace(rotated, clockwise=second, backward=backward)
            yield Comparison("mmcv", problem, mmcv_ops.forward)
        problem = replace(rotated, backward=second)
        yield Comparison("torchvision", problem, torchvision_at_angle_0, draw_boxes=unturned_boxes)
        if rotated.aligned:
            problem = replace(rotated, clockwise=second)
            yield Comparison("OpenVINO", problem, openvino, draw_boxes=boxes_with_area)
        if second:
            problem = replace(VOLUME, samples=samples, aligned=first, channels_last=first)
            data = (same_at_every_depth, boxes_within_the_depth)
            yield Comparison("torchvision", problem, torchvision_on_a_slice, *data)


def main() -> bool:
    parser = command.make_parser("tools/bench/peers/python -m differential.conventions", __doc__)
    poolgen, chosen = Poolgen(parser.parse_args().build), list(comparisons())
    libraries = poolgen.load([each.problem.line() for each in chosen], "host")

    def fault_of(comparison: Comparison, kernel: Problem) -> str | None:
        def execute(_: Problem, tensors: dict[str, Tensor]) -> None:
            poolgen.job(libraries, kernel, tensors, threads=1)(1)

        torch.manual_seed(0)
        data = (comparison.oracle, comparison.draw_x, comparison.draw_boxes)
        return against_pytorch.check(comparison.problem, execute, *data)

    failures = 0
    for each in chosen:
        fault = fault_of(each, each.problem)
        if not fault and not fault_of(each, each.mistaken):
            fault = f"it agrees just as well with {each.mistaken.line()}"
        if fault:
            failures += 1
            print(f"FAILED against {each.peer}: {each.problem.line()}\n  {fault}", flush=True)
    print(f"{len(chosen)} comparisons, {failures} failed")
    return failures == 0


if __name__ == "__main__":
    command.exit_with(main)
