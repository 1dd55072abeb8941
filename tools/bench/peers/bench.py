"""Times poolgen's kernels beside PyTorch, ONNX Runtime, oneDNN and XNNPACK on this CPU.

examples:
  tools/dev peers --group core
  tools/dev peers --layers mine.txt --only 'stem*' --layout nhwc --threads 4 --json
  tools/dev peers --page docs/performance.md

The other comparisons have help of their own:
  tools/dev peers instructions|open_shapes|scaling|tuning|autoschedulers --help

The status is 1 if any result is wrong or missing. A missed goal does not change it.
"""

import argparse
import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch

from peers import command, report
from peers.cases import Case, make_case
from peers.chart import speedup_chart
from peers.contenders import Outputs, Peers, Start, start_job
from peers.errors import ToolError, UnsupportedError
from peers.kernels import Poolgen
from peers.layers import Layer
from peers.problem import Problem
from peers.tensors import grow_heap, poison
from peers.timing import Timer, least_times
from peers.toolchain import cpu_name, note

HEAP_OUTPUTS = 16  # PyTorch's outputs and indices wander this far before they reuse memory
SPIN_SECONDS = 0.05  # longer than any peer's idle threads keep spinning


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers", __doc__)
    command.add_layer_options(parser, "times")
    command.add_timing_options(parser)
    add = parser.add_argument
    add("--threads", type=command.positive, default=1, metavar="N", help="for every contender")
    add("--generic", action="store_true", help="time generic sets' kernels, where they serve")
    add("--chart", type=Path, metavar="FILE", help="also draw the speed-ups, as SVG")
    return parser.parse_args()


class Benchmark:
    def __init__(self, poolgen: Poolgen, layers: list[Layer], options: argparse.Namespace) -> None:
        self._poolgen = poolgen
        self._threads: int = options.threads
        self._seconds: float = options.seconds
        self.peers = Peers.load(self._threads)
        note(f"Generating {len(layers)} kernels")
        spelling = Problem.generic_line if options.generic else Problem.line
        served = {layer.problem.line(): spelling(layer.problem) for layer in layers}
        libraries = poolgen.load(list(served.values()), options.target)
        self._libraries = {line: libraries[kernel] for line, kernel in served.items()}

    def measure(self, layer: Layer) -> report.Row:
        problem = layer.problem
        row = report.Row(layer.name, layer.group, problem.layout, problem.line())
        row.boxes = problem.boxes
        row.window = 0 if problem.is_global else max(problem.kernel, default=None)
        torch.manual_seed(0)
        try:
            case = make_case(problem)
        except UnsupportedError as error:
            row.failures["poolgen"] = f"not run: {error}"
            return row
        outputs = case.fresh_outputs()
        own: Start = partial(self._start_poolgen, case, outputs, row)
        timers: dict[str, Timer] = {}
        for name, start in [("poolgen", own), *self.peers.contenders(case, outputs)]:
            for output in outputs.values():
                poison(output)
            try:
                timer, results = start()
                if difference := case.difference(results):
                    raise ToolError(f"MISMATCH: {difference}")
                timers[name] = timer
            except UnsupportedError:
                pass
            except ToolError as error:
                row.failures[name] = str(error)
                note(f"FAILED: {layer.name} {problem.layout}, {name}: {error}")
        peers = timers.keys() - {"poolgen"}
        timers["stream"] = self._poolgen.stream(problem, case.inputs | outputs, self._threads)
        grow_heap(HEAP_OUTPUTS * sum(output.nbytes for output in outputs.values()))
        pause = SPIN_SECONDS if self._threads > 1 else 0
        row.seconds = least_times(timers, peers, self._seconds, pause)
        return row

    def _start_poolgen(
        self, case: Case, outputs: Outputs, row: report.Row
    ) -> tuple[Timer, Outputs]:
        job = self._poolgen.job(self._libraries, case.problem, case.inputs | outputs, self._threads)
        row.schedule = self._poolgen.schedule_of(job)
        return start_job(job, outputs)


def main() -> bool:
    options = parse_options()
    layers = command.in_layouts(command.chosen_layers(options), options.layout)
    layers = [layer for layer in layers if layer.problem.has_generic_kernel or not options.generic]
    poolgen = Poolgen(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(options.threads)
    benchmark = Benchmark(poolgen, layers, options)

    rows = []
    for number, layer in enumerate(layers, 1):
        rows.append(row := benchmark.measure(layer))
        speedup = f"{row.speedup:.2f} times {row.best_peer}" if row.speedup else "no figure"
        note(f"[{number}/{len(layers)}] {row.layer} {row.layout}: {speedup}")

    cpu, versions = cpu_name(), benchmark.peers.versions()
    if options.generic:
        goals = report.generic_goals(rows)
    elif options.threads == 1:
        goals = report.goals(rows) + report.stretch_goals(rows)
    else:
        goals = report.threaded_goals(rows)
    setting = (
        f"{cpu}; target {options.target}; {options.threads} thread{'s' * (options.threads > 1)}. "
        f"{', '.join(f'{name} {version}' for name, version in versions.items())}."
    )
    results = {
        **{"cpu": cpu, "target": options.target, "threads": options.threads, "versions": versions},
        "rows": [
            asdict(row) | {"best_peer": row.best_peer, "speedup": row.speedup} for row in rows
        ],
        "goals": [asdict(goal) for goal in goals],
    }
    command.publish(options, report.markdown(setting, rows, goals), json.dumps(results, indent=1))
    if options.chart:
        options.chart.write_text(speedup_chart(rows), encoding="utf-8")
    return not any(row.failures for row in rows)


if __name__ == "__main__":
    command.exit_with(main)
