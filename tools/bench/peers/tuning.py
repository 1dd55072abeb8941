"""Tunes each layer, and then times the rules' schedule beside the tuned one.

With --longer, a second search with other random choices runs that many times as long, and its
schedule is timed too. A layer takes its searches' budgets in each layout, on an idle machine.

examples:
  tools/dev peers tuning --budget 15 --page docs/performance.md
  tools/dev peers tuning --only inception3_aux --layout nchw --longer 10
"""

import argparse
import json
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from peers import command
from peers.layers import Layer
from peers.results import Row
from peers.toolchain import Word, note, run

BENCH_PASSES = 3  # each has other buffers, whose places in the caches can favour a schedule


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers tuning", __doc__)
    command.add_layer_options(parser, "rules")
    command.add_timing_options(parser)
    add = parser.add_argument
    add("--budget", type=command.positive, default=30, metavar="SECONDS", help="of a search (30)")
    add("--longer", type=command.positive, metavar="N", help="also search N times as long")
    return parser.parse_args()


def measure(options: argparse.Namespace, budgets: dict[str, int], layer: Layer, row: Row) -> None:
    problem = layer.problem
    boxes = ["--boxes", str(problem.boxes)] if problem.is_roi else []

    def poolgen(subcommand: str, *words: Word) -> str:
        program = command.built_file(options.build, "bin/poolgen")
        return run(program, subcommand, problem.line(), "--target", options.target, *words)

    def result(subcommand: str, *words: Word) -> Any:
        return json.loads(poolgen(subcommand, "--json", *words))

    row.schedules["rules"] = result("describe")["schedule"]
    with tempfile.TemporaryDirectory() as folder:
        for seed, (name, budget) in enumerate(budgets.items(), 1):
            file = Path(folder, f"{seed}.tuning")
            poolgen("tune", *boxes, "--out", file, "--budget", str(budget), "--seed", str(seed))
            row.schedules[name] = result("describe", "--tuning", file)["schedule"]

    least = dict.fromkeys(row.schedules.values(), float("inf"))
    flags = [word for schedule in least for word in ("--schedule", schedule)]
    share = str(max(options.seconds / BENCH_PASSES / len(least), 0.001))
    for _ in range(BENCH_PASSES):
        kernels = result("bench", *boxes, *flags, "--seconds", share)["kernels"]
        for schedule, kernel in zip(least, kernels, strict=True):
            least[schedule] = min(least[schedule], kernel["seconds"])
    row.costs = {name: least[schedule] for name, schedule in row.schedules.items()}


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    budgets = {"search": options.budget}
    if options.longer:
        budgets["longer search"] = options.budget * options.longer
    note(f"The searches take {len(layers) * sum(budgets.values()) / 60:.1f} minutes")
    results = command.new_results("tuning", options)
    results.remark = ", ".join(f"a {name} of {budget} s" for name, budget in budgets.items())
    return command.compare(options, results, layers, partial(measure, options, budgets))


if __name__ == "__main__":
    command.exit_with(main)
