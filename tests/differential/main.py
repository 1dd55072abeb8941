"""Generates kernels for seeded random problems and compares them with PyTorch and its libraries.

examples:
  tests/differential/run --count 2000 --seed 7
  tests/differential/run --families lp,unpool --types f32,bf16 --passes backward
  tests/differential/run --seed 7 --first 1234 --count 1     (repeats one problem of a run)
  tests/differential/run --finite-differences --count 200

The status is 1 if any problem fails, and 77 if the peers cannot be installed.
"""

import argparse
import faulthandler
from collections.abc import Callable
from dataclasses import asdict

import torch
from torch import Tensor

from differential import against_pytorch, finite_differences
from differential.against_pytorch import Execute
from differential.problems import Scope, draw
from peers import command
from peers.errors import BadInputError, ToolError, UnsupportedError
from peers.kernels import Poolgen
from peers.problem import Problem
from peers.toolchain import note

KERNELS_PER_LIBRARY = 50


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tests/differential/run", __doc__)
    add = parser.add_argument
    add("--count", type=command.positive, default=30, help="problems (default: 30)")
    add("--seed", type=int, default=1, help="of the problems and their data (default: 1)")
    add("--first", type=int, default=0, metavar="N", help="the number of the first problem")
    for name, known in asdict(Scope()).items():
        command.add_list(parser, f"--{name}", "NAME", f"only some of: {', '.join(known)}")
    add("--target", choices=command.CPU_TARGETS, default="host", help="one that this CPU runs")
    add("--finite-differences", action="store_true", help="check f64 backward kernels that way")
    add("--verbose", action="store_true", help="name each problem before it runs")
    return parser.parse_args()


def chosen_scope(options: argparse.Namespace) -> Scope:
    every = Scope(types=["f64"], passes=["backward"]) if options.finite_differences else Scope()
    chosen = {}
    for name, known in asdict(every).items():
        chosen[name] = getattr(options, name) or known
        if unknown := set(chosen[name]) - set(known):
            raise BadInputError(f"--{name} takes {', '.join(known)}, but not '{min(unknown)}'")
    scope = Scope(**chosen)
    if not scope.usable_families():
        raise BadInputError("none of those families has those types, ranks and passes")
    return scope


def count_failures(
    poolgen: Poolgen, problems: dict[int, Problem], options: argparse.Namespace
) -> int:
    check: Callable[[Problem, Execute], str | None] = against_pytorch.check
    forward_passes = []
    if options.finite_differences:
        check = finite_differences.check
        problems = {n: finite_differences.differentiable(drawn) for n, drawn in problems.items()}
        forward_passes = [problem.forward_pass() for problem in problems.values()]
    needed = [*problems.values(), *forward_passes]
    libraries = poolgen.load([problem.line() for problem in needed], options.target)

    def execute(problem: Problem, tensors: dict[str, Tensor]) -> None:
        poolgen.job(libraries, problem, tensors, threads=1)(1)

    failures = 0
    for number, problem in problems.items():
        title = f"{number}: {problem.line()}{f' ({problem.boxes} boxes)' * problem.is_roi}"
        if options.verbose:
            note(title)
        torch.manual_seed(hash((options.seed, number)))
        try:
            fault = check(problem, execute)
        except (BadInputError, ToolError, UnsupportedError) as error:
            fault = str(error)
        if fault:
            failures += 1
            print(f"FAILED {title}\n  {fault}", flush=True)
    return failures


def main() -> bool:
    options = parse_options()
    scope, poolgen = chosen_scope(options), Poolgen(options.build)
    faulthandler.enable()
    torch.set_num_threads(1)  # with more, unpool's repeated indices race
    numbers = range(options.first, options.first + options.count)
    failures = 0
    for start in range(0, options.count, KERNELS_PER_LIBRARY):
        batch = numbers[start : start + KERNELS_PER_LIBRARY]
        problems = {number: draw(scope, options.seed, number) for number in batch}
        failures += count_failures(poolgen, problems, options)
        print(f"seed {options.seed}: {start + len(batch)} problems, {failures} failed", flush=True)
    return failures == 0


if __name__ == "__main__":
    command.exit_with(main)
