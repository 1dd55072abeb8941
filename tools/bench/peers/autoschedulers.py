"""Times poolgen's kernels beside what Halide's autoschedulers make of a plain pipeline.

It covers 2-D max and avg in f32 with one divisor, on one thread, and passes over other layers.

example:
  tools/dev peers autoschedulers --group core --page docs/performance.md
"""

import argparse
import ctypes
import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import geometric_mean

import torch

from peers import command, native
from peers.cases import make_case
from peers.errors import BadInputError, ToolError, UnsupportedError
from peers.kernels import Libraries, Poolgen
from peers.layers import Layer
from peers.page import failure_list, table
from peers.report import Row, microseconds, problem_cell
from peers.tensors import poison
from peers.timing import Timer, least_times
from peers.toolchain import cpu_name, note, run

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


def measure(
    layer: Layer, poolgen: Poolgen, libraries: Libraries, halide: Halide, seconds: float
) -> Row:
    problem = layer.problem
    row = Row(layer.name, layer.group, problem.layout, problem.line())
    torch.manual_seed(0)
    case = make_case(problem)
    described = native.describe(case)
    outputs = case.fresh_outputs()
    timers: dict[str, Timer] = {}
    for name in (*SCHEDULERS, "poolgen"):
        poison(outputs["y"])
        try:
            if name == "poolgen":
                job = poolgen.job(libraries, problem, case.inputs | outputs, 1)
            else:
                job = halide.job(name, described, [case.inputs["x"], outputs["y"]])
            job(1)
            if difference := case.difference(outputs):
                raise ToolError(f"MISMATCH: {difference}")
            timers[name] = job
        except ToolError as error:
            row.failures[name] = str(error)
    row.seconds = least_times(timers, timers.keys() - {"poolgen"}, seconds)
    return row


def markdown(rows: Sequence[Row]) -> str:
    def lead(row: Row) -> float | None:
        others = [row.seconds[name] for name in SCHEDULERS if name in row.seconds]
        return min(others) / row.seconds["poolgen"] if others and "poolgen" in row.seconds else None

    names = ("poolgen", *SCHEDULERS)
    cells = (
        [
            *(row.layer, row.layout),
            *(microseconds(row.seconds[n]) if n in row.seconds else "**FAILED**" for n in names),
            f"{ratio:.2f}" if (ratio := lead(row)) else "-",
            problem_cell(row.problem, 0),
        ]
        for row in rows
    )
    heading = ["layer", "layout", *(f"{name}, µs" for name in names), "best / poolgen", "problem"]
    parts = [table(heading, cells)]
    if leads := [ratio for ratio in map(lead, rows) if ratio]:
        parts.append(f"The geometric mean of best / poolgen is {geometric_mean(leads):.2f}.")
    return "\n\n".join(parts + failure_list((f"{r.layer} {r.layout}", r.failures) for r in rows))


def main() -> bool:
    options = parse_options()
    layers = [
        layer
        for layer in command.in_layouts(command.chosen_layers(options), options.layout)
        if layer.problem.op in ("max", "avg") and not layer.problem.backward
    ]
    poolgen, halide = Poolgen(options.build), Halide(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(1)
    libraries = poolgen.load([layer.problem.line() for layer in layers], options.target)
    rows = []
    for number, layer in enumerate(layers, 1):
        note(f"[{number}/{len(layers)}] {layer.name} {layer.problem.layout}")
        try:
            rows.append(measure(layer, poolgen, libraries, halide, options.seconds))
        except UnsupportedError:
            note("  passed over")
    if not rows:
        raise BadInputError("none of the layers is a forward 2-D max or avg in f32")
    text = f"{cpu_name()}; target {options.target}; 1 thread.\n\n{markdown(rows)}"
    command.publish(options, text, json.dumps([asdict(row) for row in rows], indent=1))
    return not any("poolgen" in row.failures for row in rows)


if __name__ == "__main__":
    command.exit_with(main)
