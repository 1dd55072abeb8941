"""Times poolgen against itself as a layer's threads, batch or window grow.

  threads  two threads against one
  batch    ten times the batch, or the boxes, against the streaming loop's growth
  windows  each layer with windows from 13 to 31 wide, at stride 1 and its input's size

examples:
  tools/dev peers scaling threads --page docs/performance.md
  tools/dev peers scaling batch --layers mine.txt --only 'stem*'

The status is 1 if any result is wrong.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from peers import command
from peers.cases import make_case
from peers.errors import BadInputError
from peers.kernels import Libraries, Poolgen
from peers.layers import Layer
from peers.problem import Problem
from peers.results import WINDOWS, Row
from peers.timing import Timer, least_times
from peers.trial import admit, start_job

DEFAULT_LIST = Path(__file__).with_name("scaling.txt")

Run = tuple[Problem, int]  # and its threads


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers scaling", __doc__)
    parser.add_argument("what", choices=("threads", "batch", "windows"))
    command.add_layer_options(parser, "scaling-WHAT", DEFAULT_LIST)
    command.add_timing_options(parser)
    options = parser.parse_args()
    options.section = options.section.replace("WHAT", options.what)
    if options.layers == DEFAULT_LIST and not options.group:
        options.group = [options.what]
    return options


def runs_of(layer: Layer, what: str) -> dict[str, Run]:
    problem = layer.problem
    if what == "threads":
        return {"1 thread": (problem, 1), "2 threads": (problem, 2)}
    if what == "batch":
        more_images = replace(problem, shape=(10 * problem.shape[0], *problem.shape[1:]))
        larger = replace(problem, boxes=10 * problem.boxes) if problem.is_roi else more_images
        return {"as listed": (problem, 1), "ten times": (larger, 1)}
    if problem.op not in ("max", "avg") or not problem.kernel:
        raise BadInputError(f"{layer.origin}: only max and avg with a kernel have windows to widen")
    return {f"{size} wide": (problem.with_sliding_window(size), 1) for size in WINDOWS}


def measure(
    poolgen: Poolgen, libraries: Libraries, options: argparse.Namespace, layer: Layer, row: Row
) -> None:
    """Checks every run against PyTorch, and then times them all in turns."""
    torch.manual_seed(0)
    runs = runs_of(layer, options.what)
    cases = {problem: make_case(problem) for problem in dict(runs.values())}
    buffers = {problem: case.fresh_outputs() for problem, case in cases.items()}
    timers: dict[str, Timer] = {}
    for name, (problem, threads) in runs.items():
        case, outputs = cases[problem], buffers[problem]
        job = poolgen.job(libraries, problem, case.inputs | outputs, threads)
        row.scratch_bytes[name] = poolgen.scratch_bytes_of(job)
        timers |= admit(row, case, outputs, [(name, partial(start_job, job, outputs))])
        if "stream" not in timers or options.what == "batch":
            stream = f"stream, {name}" if "stream" in timers else "stream"
            timers[stream] = poolgen.stream(problem, case.inputs | outputs, 1)
    row.costs = least_times(timers, (), options.seconds)


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    poolgen = Poolgen(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(1)  # or PyTorch's idle threads would spin on the second core
    runs = [run for layer in layers for run in runs_of(layer, options.what).values()]
    libraries = poolgen.load([problem.line() for problem, _ in runs], options.target)
    results = command.new_results(f"scaling {options.what}", options)
    return command.compare(options, results, layers, partial(measure, poolgen, libraries, options))


if __name__ == "__main__":
    command.exit_with(main)
