"""Times kernels whose batch, or whose spatial extents too, are `?`, each beside the fixed kernel.

examples:
  tools/dev peers open_shapes --only 'yolox*'
  tools/dev peers open_shapes --page docs/performance.md
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import geometric_mean

from peers import command
from peers.layers import Layer
from peers.page import table
from peers.problem import Problem
from peers.report import goal_table, mean_ceiling_goal
from peers.toolchain import cpu_name, note, run

# What is left open, and the most that it should cost.
GOALS = {"batch": 1.03, "batch and spatial extents": 1.25}


@dataclass(frozen=True)
class Row:
    """For each of GOALS, the open kernel's time over the fixed one's."""

    layer: str
    group: str
    layout: str
    costs: list[float]


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers open_shapes", __doc__)
    command.add_layer_options(parser, "open")
    command.add_timing_options(parser)
    return parser.parse_args()


def cost_of(line: str, problem: Problem, options: argparse.Namespace) -> float:
    result = run(
        *(command.built_file(options.build, "bin/poolgen"), "bench", line, "--json"),
        *("--at", problem.shape_setting(), "--beside-fixed", "--target", options.target),
        *("--seconds", str(max(options.seconds / 4, 0.001))),
        *(["--boxes", str(problem.boxes)] if problem.is_roi else []),
    )
    fixed, left_open = json.loads(result)["kernels"]
    return float(left_open["seconds"] / fixed["seconds"])


def measure(layer: Layer, options: argparse.Namespace) -> Row:
    problem = layer.problem
    lines = [problem.open_line(spatial=False), problem.open_line(spatial=True)]
    costs = [cost_of(line, problem, options) for line in lines]
    return Row(layer.name, layer.group, problem.layout, costs)


def markdown(rows: Sequence[Row]) -> str:
    """Each group's mean, and its dearest layer."""

    def cells(group: str, channels_last: bool) -> list[str]:
        members = [r for r in rows if r.group == group and r.layout.endswith("c") == channels_last]
        figures = []
        for number in range(len(GOALS) if members else 0):
            worst = max((row.costs[number], row.layer) for row in members)
            mean = geometric_mean(row.costs[number] for row in members)
            figures += [f"{mean:.2f}", f"{worst[0]:.2f} ({worst[1]})"]
        return figures and [group, "last" if channels_last else "first", *figures]

    heading = ["group", "channels", *(word for name in GOALS for word in (f"open {name}", "most"))]
    groups = dict.fromkeys(row.group for row in rows)
    lines = filter(None, (cells(group, last) for group in groups for last in (False, True)))
    goals = [
        mean_ceiling_goal(
            f"open {name}: mean within {most - 1:.0%} of fixed",
            [row.costs[number] for row in rows],
            most,
        )
        for number, (name, most) in enumerate(GOALS.items())
    ]
    return f"{table(heading, lines)}\n\n{goal_table(goals)}"


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    rows = []
    for number, layer in enumerate(layers, 1):
        rows.append(row := measure(layer, options))
        costs = ", ".join(f"{cost:.2f}" for cost in row.costs)
        note(f"[{number}/{len(layers)}] {row.layer} {row.layout}: {costs}")
    text = f"{cpu_name()}; target {options.target}; 1 thread.\n\n{markdown(rows)}"
    command.publish(options, text, json.dumps([asdict(row) for row in rows], indent=1))
    return True


if __name__ == "__main__":
    command.exit_with(main)
