"""Times poolgen against itself as a layer's threads, batch or window grow.

  threads  two threads against one
  batch    ten times the batch, or the boxes, against the streaming loop's growth; and the scratch
  windows  each layer with windows from 13 to 31 wide, at stride 1 and its input's size

examples:
  tools/dev peers scaling threads --page docs/performance.md
  tools/dev peers scaling batch --layers mine.txt --only 'stem*'

The status is 1 if any result is wrong. A missed goal does not change it.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from peers import command, scaling_report
from peers.cases import make_case
from peers.errors import BadInputError, ToolError, UnsupportedError
from peers.kernels import Libraries, Poolgen
from peers.layers import Layer
from peers.problem import Problem
from peers.scaling_report import WINDOWS, Point, Series
from peers.tensors import poison
from peers.timing import Timer, least_times
from peers.toolchain import cpu_name, note

DEFAULT_LIST = Path(__file__).with_name("scaling.txt")
REPORTS = {
    "threads": scaling_report.threads,
    "batch": scaling_report.batch,
    "windows": scaling_report.windows,
}

Run = tuple[Problem, int]  # and its threads


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers scaling", __doc__)
    parser.add_argument("what", choices=REPORTS)
    command.add_layer_options(parser, "scaling-WHAT", DEFAULT_LIST)
    command.add_timing_options(parser)
    options = parser.parse_args()
    options.section = options.section.replace("WHAT", options.what)
    if options.layers == DEFAULT_LIST and not options.group:
        options.group = [options.what]
    return options


def runs_of(layer: Layer, what: str) -> list[Run]:
    problem = layer.problem
    if what == "threads":
        return [(problem, 1), (problem, 2)]
    if what == "batch" and problem.is_roi:
        return [(problem, 1), (replace(problem, boxes=10 * problem.boxes), 1)]
    if what == "batch":
        larger = (10 * problem.shape[0], *problem.shape[1:])
        return [(problem, 1), (replace(problem, shape=larger), 1)]
    if problem.op not in ("max", "avg") or not problem.kernel:
        raise BadInputError(f"{layer.origin}: only max and avg with a kernel have windows to widen")
    rank = problem.rank
    return [
        (replace(problem.with_window((k,) * rank), stride=(1,) * rank, pad=(k // 2,) * rank), 1)
        for k in WINDOWS
    ]


def measure(
    poolgen: Poolgen, libraries: Libraries, runs: Sequence[Run], seconds: float
) -> list[Point]:
    """Checks every run against PyTorch, and then times them all in turns."""
    torch.manual_seed(0)
    cases = {problem: make_case(problem) for problem in dict(runs)}
    buffers = {problem: case.fresh_outputs() for problem, case in cases.items()}
    timers: dict[str, Timer] = {}
    scratch = []
    for number, (problem, threads) in enumerate(runs):
        case, outputs = cases[problem], buffers[problem]
        for output in outputs.values():
            poison(output)
        job = poolgen.job(libraries, problem, case.inputs | outputs, threads)
        job(1)
        if difference := case.difference(outputs):
            raise ToolError(f"MISMATCH in {problem.line()}: {difference}")
        scratch.append(poolgen.scratch_bytes_of(job))
        timers[f"kernel {number}"] = job
        timers[f"stream {problem}"] = poolgen.stream(problem, case.inputs | outputs, 1)
    least = least_times(timers, (), seconds)
    return [
        Point(least[f"kernel {number}"], least[f"stream {problem}"], scratch[number])
        for number, (problem, _) in enumerate(runs)
    ]


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    poolgen = Poolgen(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(1)  # or PyTorch's idle threads would spin on the second core
    runs = [runs_of(layer, options.what) for layer in layers]
    libraries = poolgen.load([run[0].line() for own in runs for run in own], options.target)

    rows = []
    for number, (layer, own) in enumerate(zip(layers, runs, strict=True), 1):
        problem = layer.problem
        note(f"[{number}/{len(layers)}] {layer.name} {problem.layout}")
        try:
            points = measure(poolgen, libraries, own, options.seconds)
        except UnsupportedError as error:
            raise BadInputError(f"{layer.origin}: {error}") from None
        rows.append(Series(layer.name, problem.layout, problem.line(), problem.boxes, points))
    markdown = f"{cpu_name()}; target {options.target}.\n\n{REPORTS[options.what](rows)}"
    command.publish(options, markdown, json.dumps([asdict(row) for row in rows], indent=1))
    return True


if __name__ == "__main__":
    command.exit_with(main)
