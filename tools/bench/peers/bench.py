"""Times poolgen's kernels beside those of other libraries on this CPU.

examples:
  tools/dev peers --group core
  tools/dev peers --layers mine.txt --only 'stem*' --layout nhwc --threads 4 --json
  tools/dev peers --page docs/performance.md
  tools/dev peers --against ../release/build --no-peers

The other comparisons have help of their own:
  tools/dev peers sweep|boxes|instructions|open_shapes|scaling|tuning|autoschedulers|redraw --help

The status is 1 if any result is wrong or missing.
"""

import argparse
from functools import partial
from pathlib import Path

import torch

from peers import command
from peers.cases import Case, make_case
from peers.chart import chart
from peers.contenders import Peers
from peers.kernels import Poolgen
from peers.layers import Layer
from peers.problem import Problem
from peers.results import Row
from peers.tensors import grow_heap
from peers.timing import Timer, least_times
from peers.toolchain import note
from peers.trial import Outputs, Start, admit, start_job

HEAP_OUTPUTS = 16  # PyTorch's outputs and indices wander this far before they reuse memory
SPIN_SECONDS = 0.05  # longer than any peer's idle threads keep spinning


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers", __doc__)
    command.add_layer_options(parser, "times")
    command.add_timing_options(parser)
    command.add_rival_options(parser)
    add = parser.add_argument
    add("--threads", type=command.positive, default=1, metavar="N", help="for every contender")
    add("--generic", action="store_true", help="time generic sets' kernels, where they serve")
    add("--chart", type=Path, metavar="FILE", help="also draw the figures, as SVG")
    return parser.parse_args()


class Benchmark:
    def __init__(self, poolgen: Poolgen, layers: list[Layer], options: argparse.Namespace) -> None:
        self._builds = {"poolgen": poolgen}
        if options.against:
            self._builds["other build"] = Poolgen(options.against)
        self._threads: int = options.threads
        self._seconds: float = options.seconds
        self.peers = Peers(self._threads, command.chosen_peers(options))
        spelling = Problem.generic_line if options.generic else Problem.line
        served = {layer.problem.line(): spelling(layer.problem) for layer in layers}
        self._libraries = {}
        for name, build in self._builds.items():
            note(f"Generating {len(layers)} kernels with {name}")
            libraries = build.load(list(served.values()), options.target)
            self._libraries[name] = {line: libraries[kernel] for line, kernel in served.items()}

    def yardsticks(self, case: Case, outputs: Outputs, row: Row) -> dict[str, Timer]:
        """What takes turns with the contenders, though it does other work."""
        tensors = case.inputs | outputs
        return {"stream": self._builds["poolgen"].stream(case.problem, tensors, self._threads)}

    def measure(self, layer: Layer, row: Row) -> None:
        torch.manual_seed(0)
        case = make_case(layer.problem)
        outputs = case.fresh_outputs()
        tensors = case.inputs | outputs

        def start(name: str) -> tuple[Timer, Outputs]:
            build = self._builds[name]
            job = build.job(self._libraries[name], case.problem, tensors, self._threads)
            row.schedules[name] = build.schedule_of(job)
            return start_job(job, outputs)

        own: dict[str, Start] = {name: partial(start, name) for name in self._builds}
        timers = admit(row, case, outputs, [*own.items(), *self.peers.contenders(case, outputs)])
        peers = timers.keys() - own.keys()
        timers |= self.yardsticks(case, outputs, row)
        grow_heap(HEAP_OUTPUTS * sum(output.nbytes for output in outputs.values()))
        pause = SPIN_SECONDS if self._threads > 1 else 0
        row.costs = least_times(timers, peers, self._seconds, pause)


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    layers = [layer for layer in layers if layer.problem.has_generic_kernel or not options.generic]
    poolgen = Poolgen(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(options.threads)
    benchmark = Benchmark(poolgen, layers, options)
    results = command.new_results("generic" if options.generic else "peers", options)
    results.threads, results.versions = options.threads, benchmark.peers.versions
    results.remark = command.other_build_remark(options)
    is_right = command.compare(options, results, layers, benchmark.measure)
    if options.chart:
        options.chart.write_text(chart(results), encoding="utf-8")
    return is_right


if __name__ == "__main__":
    command.exit_with(main)
