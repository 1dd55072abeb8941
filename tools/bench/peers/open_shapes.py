"""Times kernels whose batch, or whose spatial extents too, are `?`, each beside the fixed kernel.

examples:
  tools/dev peers open_shapes --only 'yolo*'
  tools/dev peers open_shapes --page docs/performance.md
"""

import argparse
import json
from functools import partial

from peers import command
from peers.layers import Layer
from peers.results import Row
from peers.toolchain import run


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers open_shapes", __doc__)
    command.add_layer_options(parser, "open")
    command.add_timing_options(parser)
    return parser.parse_args()


def measure(options: argparse.Namespace, layer: Layer, row: Row) -> None:
    problem = layer.problem
    for name, spatial in (("? batch", False), ("? sizes", True)):
        result = run(
            *(command.built_file(options.build, "bin/poolgen"), "bench"),
            *(
                problem.open_line(batch=True, spatial=spatial),
                "--json",
                "--at",
                problem.shape_setting(),
            ),
            *("--beside-fixed", "--target", options.target),
            *("--seconds", str(max(options.seconds / 4, 0.001))),
            *(["--boxes", str(problem.boxes)] if problem.is_roi else []),
        )
        fixed, left_open = (kernel["seconds"] for kernel in json.loads(result)["kernels"])
        # Only times of one run compare, so the second run's are scaled to the first's.
        row.costs[name] = row.costs.setdefault("fixed", fixed) * left_open / fixed


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    results = command.new_results("open_shapes", options)
    return command.compare(options, results, layers, partial(measure, options))


if __name__ == "__main__":
    command.exit_with(main)
