"""Tunes each layer, and then times the rules' schedule beside the tuned one.

With --longer, a second search with other random choices runs that many times as long, and its
schedule is timed too. A layer takes its searches' budgets in each layout, on an idle machine.

examples:
  tools/dev peers tuning --budget 15 --page docs/performance.md
  tools/dev peers tuning --layers tools/bench/peers/searches.txt --longer 10
"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from peers import command
from peers.layers import Layer
from peers.page import table
from peers.report import goal_table, mean_ceiling_goal, microseconds, problem_cell
from peers.toolchain import Word, cpu_name, note, run

BENCH_PASSES = 3  # each has other buffers, whose places in the caches can favour a schedule


@dataclass(frozen=True)
class Row:
    """The rules' schedule, and then each search's."""

    layer: str
    layout: str
    problem: str
    boxes: int
    schedules: list[str]
    seconds: list[float]


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers tuning", __doc__)
    command.add_layer_options(parser, "rules")
    command.add_timing_options(parser)
    add = parser.add_argument
    add("--budget", type=command.positive, default=30, metavar="SECONDS", help="of a search (30)")
    add("--longer", type=command.positive, metavar="N", help="also search N times as long")
    return parser.parse_args()


def measure(layer: Layer, budgets: Sequence[int], options: argparse.Namespace) -> Row:
    problem = layer.problem
    boxes = ["--boxes", str(problem.boxes)] if problem.is_roi else []

    def poolgen(subcommand: str, *words: Word) -> str:
        program = command.built_file(options.build, "bin/poolgen")
        return run(program, subcommand, problem.line(), "--target", options.target, *words)

    def result(subcommand: str, *words: Word) -> Any:
        return json.loads(poolgen(subcommand, "--json", *words))

    schedules = [result("describe")["schedule"]]
    with tempfile.TemporaryDirectory() as folder:
        for seed, budget in enumerate(budgets, 1):
            file = Path(folder, f"{seed}.tuning")
            poolgen("tune", *boxes, "--out", file, "--budget", str(budget), "--seed", str(seed))
            schedules.append(result("describe", "--tuning", file)["schedule"])

    least = dict.fromkeys(schedules, float("inf"))
    flags = [word for schedule in least for word in ("--schedule", schedule)]
    share = str(max(options.seconds / BENCH_PASSES / len(least), 0.001))
    for _ in range(BENCH_PASSES):
        kernels = result("bench", *boxes, *flags, "--seconds", share)["kernels"]
        for schedule, kernel in zip(least, kernels, strict=True):
            least[schedule] = min(least[schedule], kernel["seconds"])
    seconds = [least[schedule] for schedule in schedules]
    return Row(layer.name, problem.layout, problem.line(), problem.boxes, schedules, seconds)


def markdown(rows: Sequence[Row], budgets: Sequence[int]) -> str:
    def ratios(step: int) -> list[float]:
        return [row.seconds[step] / row.seconds[step + 1] for row in rows]

    goals = [mean_ceiling_goal("the rules: mean within 15% of tuned", ratios(0), 1.15)]
    if len(budgets) > 1:
        title = f"a search of {budgets[0]} s: mean within 5% of one of {budgets[1]} s"
        goals.append(mean_ceiling_goal(title, ratios(1), 1.05))
    names = ["rules", *(f"{budget} s" for budget in budgets)]
    steps = range(len(budgets))
    heading = [
        *("layer", "layout"),
        *(f"{name}, µs" for name in names),
        *(f"{names[step]} / {names[step + 1]}" for step in steps),
        "problem",
    ]
    cells = (
        [
            *(row.layer, row.layout),
            *map(microseconds, row.seconds),
            *(f"{ratios(step)[number]:.2f}" for step in steps),
            problem_cell(row.problem, row.boxes),
        ]
        for number, row in enumerate(rows)
    )
    return f"{table(heading, cells)}\n\n{goal_table(goals)}"


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    budgets = [options.budget, *([options.budget * options.longer] if options.longer else [])]
    note(f"The searches take {len(layers) * sum(budgets) / 60:.1f} minutes")
    rows = []
    for number, layer in enumerate(layers, 1):
        rows.append(row := measure(layer, budgets, options))
        times = ", ".join(map(microseconds, row.seconds))
        note(f"[{number}/{len(layers)}] {row.layer} {row.layout}: {times} µs; {row.schedules[-1]}")
    text = f"{cpu_name()}; target {options.target}; 1 thread.\n\n{markdown(rows, budgets)}"
    command.publish(options, text, json.dumps([asdict(row) for row in rows], indent=1))
    return True


if __name__ == "__main__":
    command.exit_with(main)
