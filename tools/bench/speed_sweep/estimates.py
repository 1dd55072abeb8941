"""Has the CUDA simulator estimate the speed sweep's draws on an H100, and lists the worst first.

Each figure is an estimate over the time that memory needs for the operands. None is a measurement.

examples:
  tools/dev peers estimates --draws 40
  tools/dev peers estimates --field boxes --variant dyn-all
"""

import json
import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from peers import command
from peers.errors import ToolError
from peers.layers import known_names
from peers.problem import Problem
from peers.report import table
from peers.toolchain import note, run
from speed_sweep import draws
from speed_sweep.fields import FIELD_NAMES
from speed_sweep.variants import variant_lines

BYTES_PER_SECOND = 3.0e12  # of an H100's memory, as in docs/simulator.md
BATCH, BOXES = 32, 1000
LEAST_ELEMENTS = 4_000_000  # fewer would take less time than starting a launch does
VARIANTS = ("fixed", "dyn-batch", "dyn-size", "dyn-all")


@dataclass(frozen=True)
class Estimate:
    draw: str
    variant: str
    problem: Problem
    ratio: float  # infinite if the kernel failed
    detail: str


def for_gpu(problem: Problem) -> Problem:
    if problem.is_roi:
        return replace(problem, boxes=BOXES)
    batch = max(BATCH, LEAST_ELEMENTS // math.prod(problem.shape[1:]))
    return replace(problem, shape=(batch, *problem.shape[1:]))


def kind_of(problem: Problem) -> str:
    if problem.is_roi:
        layout = "channels-last" if problem.channels_last else "channels-first"
        kind = "rotated boxes" if problem.rotated else "ROI operators"
        kind = "boxes in volumes" if problem.rank == 3 else kind
        return f"{kind}, {'backward' if problem.backward else layout}"
    if problem.backward or problem.op == "unpool":
        return "window gradients and unpool"
    if problem.is_global:
        return "global windows"
    if not problem.kernel:
        return "adaptive windows"
    return "windows up to 3 wide" if max(problem.kernel) <= 3 else "larger windows"


def estimate(poolgen: Path, draw: draws.Draw, variant: str) -> Estimate:
    problem = for_gpu(draw.problem)
    words = [variant_lines(problem)[variant], "--target", "cuda", "--simulate", "--json"]
    words += ["--at", problem.shape_setting()] if variant != "fixed" else []
    words += ["--boxes", str(problem.boxes)] if problem.is_roi else []
    try:
        (kernel,) = json.loads(run(poolgen, "bench", *words))["kernels"]
    except ToolError as error:
        return Estimate(draw.name, variant, problem, math.inf, " ".join(str(error).split()))
    ratio = kernel["estimated_seconds"] * BYTES_PER_SECOND / kernel["bytes"]
    note(f"draw {draw.name}, {variant}: {ratio:.2f}")
    detail = f"{kernel['schedule'].split()[0]}, {kernel['estimate']['bound_by']}"
    return Estimate(draw.name, variant, problem, ratio, detail)


def report(estimates: Sequence[Estimate]) -> str:
    worst_first = sorted(estimates, key=lambda each: -each.ratio)
    listing = [
        [each.draw, each.variant, f"{each.ratio:.2f}", each.detail, f"`{each.problem.line()}`"]
        for each in worst_first
    ]
    groups: dict[tuple[str, str], list[float]] = {}
    for each in worst_first:
        groups.setdefault((kind_of(each.problem), each.variant), []).append(each.ratio)
    summary = [
        [*key, str(len(ratios)), f"{geometric_mean(ratios):.2f}", f"{ratios[0]:.2f}"]
        for key, ratios in sorted(groups.items())
    ]
    return "\n\n".join(
        [
            table(["draw", "variant", "estimate / memory time", "bound by", "problem"], listing),
            table(["layers", "variant", "draws", "geometric mean", "worst"], summary),
        ]
    )


def main() -> bool:
    parser = command.make_parser("tools/dev peers estimates", __doc__)
    add = parser.add_argument
    add("--seed", type=command.positive, default=1, metavar="N", help="of the draws (1)")
    add("--draws", type=command.positive, default=64, metavar="N", help="the draws below N (64)")
    command.add_list(parser, "--only", "N[-M]", "the draws with these numbers")
    command.add_list(parser, "--field", "NAME", f"only draws of {', '.join(FIELD_NAMES)}")
    command.add_list(parser, "--variant", "NAME", f"any of {', '.join(VARIANTS)} (fixed)")
    options = parser.parse_args()
    fields = known_names(options.field, FIELD_NAMES, "field")
    variants = known_names(options.variant or ["fixed"], VARIANTS, "variant")
    numbers = draws.draw_numbers(options.only) or range(options.draws)
    box_fields = draws.names_box_fields(options.field)
    chosen = [draws.draw(options.seed, number, box_fields) for number in numbers]
    of_draw = partial(estimate, command.built_file(options.build, "bin/poolgen"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(of_draw, d, v) for d in chosen if d.field in fields for v in variants]
    estimates = [job.result() for job in jobs]
    print(report(estimates))
    return all(math.isfinite(each.ratio) for each in estimates)


if __name__ == "__main__":
    command.exit_with(main)
