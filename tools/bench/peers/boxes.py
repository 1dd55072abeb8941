"""Times ROIAlign on rotated boxes and on volumes, beside its peers and beside upright 2-D boxes.

examples:
  tools/dev peers boxes --only aerial_head
  tools/dev peers boxes --group volumes --no-peers
  tools/dev peers boxes --page docs/performance.md

The status is 1 if any result is wrong or missing.
"""

import argparse
import math
from dataclasses import replace

import torch
from torch import Tensor

from peers import command
from peers.bench import Benchmark
from peers.cases import Case, make_case
from peers.kernels import Poolgen
from peers.layers import BOX_LIST, Layer
from peers.problem import Problem
from peers.results import ALL_SLICES, ONE_SLICE, UPRIGHT, Row
from peers.sampled_boxes import sample_counts
from peers.timing import Timer
from peers.trial import Outputs, admit, start_job


def twins(problem: Problem) -> dict[str, Problem]:
    """The layers with upright 2-D boxes that a layer's cost is measured by."""
    if problem.rotated:
        return {UPRIGHT: replace(problem, rotated=False, angle_unit="radians", clockwise=False)}
    if not problem.is_roi or problem.rank != 3:
        return {}
    batch, channels, depth, *plane = problem.shape
    flat = replace(problem, shape=(batch, channels, *plane), output=problem.output[1:])
    return {ONE_SLICE: flat, ALL_SLICES: replace(flat, shape=(batch * depth, channels, *plane))}


def twin_boxes(name: str, problem: Problem, rois: Tensor) -> Tensor:
    """The same boxes, without their angle or their depth."""
    images = rois[:, :1]
    if name == UPRIGHT:
        centres, halves = rois[:, 1:3], rois[:, 3:5] / 2
        return torch.cat([images, centres - halves, centres + halves], 1)
    if name == ALL_SLICES:
        middles = (rois[:, 3:4] + rois[:, 6:7]) / 2 * problem.scale
        images = images * problem.spatial[0] + middles.floor()
    return torch.cat([images, rois[:, [1, 2, 4, 5]]], 1)


def samples_of(case: Case) -> int:
    """In each channel."""
    per_bin = sample_counts(case.problem, case.inputs["rois"]).prod(1)
    return int(per_bin.sum()) * math.prod(case.problem.output)


class BoxBenchmark(Benchmark):
    def __init__(self, poolgen: Poolgen, layers: list[Layer], options: argparse.Namespace) -> None:
        super().__init__(poolgen, layers, options)
        lines = [twin.line() for layer in layers for twin in twins(layer.problem).values()]
        self._poolgen, self._twins = poolgen, poolgen.load(lines, options.target) if lines else {}

    def yardsticks(self, case: Case, outputs: Outputs, row: Row) -> dict[str, Timer]:
        timers = super().yardsticks(case, outputs, row)
        for name in twins(case.problem):
            timers |= self._admit_twin(name, case, row)
        return timers

    def _admit_twin(self, name: str, original: Case, row: Row) -> dict[str, Timer]:
        rois = twin_boxes(name, original.problem, original.inputs["rois"])
        case = make_case(twins(original.problem)[name], draw_boxes=lambda _: rois)
        if name != UPRIGHT:
            row.samples |= {"poolgen": samples_of(original), name: samples_of(case)}
        outputs = case.fresh_outputs()
        place = (self._twins, case.problem, case.inputs | outputs, 1)
        start = (name, lambda: start_job(self._poolgen.job(*place), outputs))
        return admit(row, case, outputs, [start])


def main() -> bool:
    parser = command.make_parser("tools/dev peers boxes", __doc__)
    command.add_layer_options(parser, "boxes", BOX_LIST)
    command.add_timing_options(parser)
    command.add_rival_options(parser)
    parser.set_defaults(threads=1, generic=False)
    options = parser.parse_args()
    options.peer = options.peer or command.BOX_PEERS
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    poolgen = Poolgen(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(1)
    benchmark = BoxBenchmark(poolgen, layers, options)
    results = command.new_results("boxes", options)
    results.versions, results.remark = benchmark.peers.versions, command.other_build_remark(options)
    return command.compare(options, results, layers, benchmark.measure)


if __name__ == "__main__":
    command.exit_with(main)
