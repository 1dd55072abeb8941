"""Times poolgen's kernels beside what Halide's autoschedulers make of a plain pipeline.

It covers 2-D max and avg in f32 with one divisor, on one thread, and passes over other layers.

example:
  tools/dev peers autoschedulers --group core --page docs/performance.md
"""

import argparse
import ctypes
import re
from functools import partial
from pathlib import Path

import torch

from peers import command, native
from peers.cases import make_case
from peers.errors import BadInputError, ToolError
from peers.kernels import Poolgen
from peers.layers import Layer
from peers.problem import Problem
from peers.results import Row
from peers.timing import Timer, least_times
from peers.toolchain import run
from peers.trial import Outputs, Start, admit, start_job

SCHEDULERS = ("Mullapudi2016", "Li2018", "Adams2019")  # the fourth is for GPUs


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers autoschedulers", __doc__)
    command.add_layer_options(parser, "autoschedulers")
    command.add_timing_options(parser)
    return parser.parse_args()


class Halide:
    """The one that a build folder uses."""

    def __init__(self, build: Path) -> None:
        compiler = command.built_file(build, "libexec/poolgen/poolgen-compile")
        if not (found := re.search(r"=> (/.*/libHalide\.so\S*)", run("ldd", compiler))):
            raise ToolError(f"{compiler} finds no libHalide.so; build it again")
        self._folder = Path(found[1]).parent
        flags = ("-isystem", self._folder.with_name("include"), "-Xlinker")
        self._library = native.load("autoscheduled", *flags, f"-rpath={self._folder}", found[1])

    def job(self, scheduler: str, layer: native.Layer, operands: list[torch.Tensor]) -> native.Job:
        plugin = bytes(self._folder / f"libautoschedule_{scheduler.lower()}.so")
        arguments = (ctypes.byref(layer), plugin, scheduler.encode())
        return native.Job(self._library.make_job, arguments, operands, 1)


def is_covered(problem: Problem) -> bool:
    is_plain = problem.rank == 2 and not (problem.backward or problem.indices)
    return problem.op in ("max", "avg") and problem.dtype == "f32" and is_plain


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    if not (layers := [layer for layer in layers if is_covered(layer.problem)]):
        raise BadInputError("none of the layers is a forward 2-D max or avg in f32")
    poolgen, halide = Poolgen(options.build), Halide(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(1)
    libraries = poolgen.load([layer.problem.line() for layer in layers], options.target)

    def measure(layer: Layer, row: Row) -> None:
        torch.manual_seed(0)
        case = make_case(layer.problem)
        outputs = case.fresh_outputs()

        def own() -> tuple[Timer, Outputs]:
            job = poolgen.job(libraries, case.problem, case.inputs | outputs, 1)
            return start_job(job, outputs)

        def scheduled(name: str) -> tuple[Timer, Outputs]:
            job = halide.job(name, native.describe(case), [case.inputs["x"], outputs["y"]])
            return start_job(job, outputs)

        peers: dict[str, Start] = {f"{name}/auto": partial(scheduled, name) for name in SCHEDULERS}
        timers = admit(row, case, outputs, [("poolgen", own), *peers.items()])
        row.costs = least_times(timers, peers.keys() & timers.keys(), options.seconds)

    results = command.new_results("autoschedulers", options)
    command.compare(options, results, layers, measure)
    return not any("poolgen" in row.failures for row in results.rows)


if __name__ == "__main__":
    command.exit_with(main)
