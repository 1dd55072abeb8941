"""Compiles a draw's kernels, checks their results, and has a machine put a cost on each."""

import argparse
import json
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch

from peers import command
from peers.cases import Case, make_case
from peers.errors import BadInputError, ToolError, UnsupportedError
from peers.kernels import Poolgen
from peers.problem import Problem
from peers.results import Row
from peers.tensors import with_padded_rows
from peers.timing import Timer
from peers.toolchain import note, run
from peers.trial import Outputs, admit
from speed_sweep.draws import Draw
from speed_sweep.kernel_store import KernelStore
from speed_sweep.machines import Counter, Machine, Stopwatch
from speed_sweep.oracle import oracle


@dataclass(frozen=True)
class Build:
    poolgen: Poolgen
    kernels: KernelStore


@dataclass(frozen=True)
class Entry:
    """One of poolgen's kernels for a layer."""

    name: str
    build: Build
    line: str
    schedule: str = ""


def case_of(problem: Problem) -> Case:
    torch.manual_seed(0)
    return make_case(problem, oracle=oracle)


class Sweep:
    def __init__(self, options: argparse.Namespace) -> None:
        torch.set_num_threads(1)
        self._options = options
        self.machine: Machine = (Counter if options.target == "arm-neon" else Stopwatch)(options)
        folders = {"": options.build} | ({" other": options.against} if options.against else {})
        self._builds = {
            ending: Build(Poolgen(folder), self.machine.store(folder))
            for ending, folder in folders.items()
        }

    def validate(self, draw: Draw) -> None:
        try:
            self._builds[""].poolgen.operands(draw.problem)
        except BadInputError as error:
            raise BadInputError(f"{draw.problem.line()}: {error}") from None

    def _entries(self, draw: Draw, layer_ending: str) -> list[Entry]:
        """The other build is compared on the draw itself, and not on the narrow one of a pair."""
        builds = {"": self._builds[""]} if layer_ending else self._builds
        return [
            Entry(f"{variant}{layer_ending}{build_ending}", build, line)
            for variant, line in draw.lines(draw.layers()[layer_ending]).items()
            for build_ending, build in builds.items()
        ]

    def compile(self, draws: Sequence[Draw]) -> bool:
        """Compiles whatever is not in the cache yet. Returns whether all of it compiled."""
        entries = [e for draw in draws for end in draw.layers() for e in self._entries(draw, end)]
        missing = {(e.build, e.line): e for e in entries if not e.build.kernels.has(e.line)}

        def compile_one(number: int, entry: Entry) -> bool:
            place = f"[{number}/{len(missing)}] {entry.line}"
            try:
                note(f"{place}: {entry.build.kernels.get(entry.line).compile_seconds:.1f} s")
            except ToolError as error:
                note(f"{place}: FAILED: {error}")
                return False
            return True

        with ThreadPoolExecutor(self._options.jobs) as pool:
            compiled = list(pool.map(compile_one, range(1, len(missing) + 1), missing.values()))
        if inductor := self.machine.inductor:
            for draw in draws:
                if inductor.needs_compiling(draw.problem):
                    with suppress(ToolError, UnsupportedError):  # the draw's row will say so
                        inductor.compile(case_of(draw.problem))
        return all(compiled)

    def _search(self, problem: Problem) -> str:
        """The schedule that `poolgen tune` finds."""
        poolgen = command.built_file(self._options.build, "bin/poolgen")
        words = [problem.line(), "--target", self._options.target]
        boxes = ["--boxes", str(problem.boxes)] if problem.is_roi else []
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "found.tuning")
            run(
                poolgen,
                "tune",
                *words,
                *boxes,
                "--out",
                file,
                "--budget",
                str(self._options.search),
            )
            described = run(poolgen, "describe", *words, "--tuning", file, "--json")
        return str(json.loads(described)["schedule"])

    def _start(self, row: Row, entry: Entry, case: Case, outputs: Outputs) -> tuple[Timer, Outputs]:
        row.lines[entry.name] = entry.line
        kernel = entry.build.kernels.get(entry.line, entry.schedule)
        row.compile_seconds[entry.name] = kernel.compile_seconds
        if kernel.warning:
            note(f"{row.layer}, {entry.name}: {kernel.warning}")
        place = (entry.build.poolgen, kernel.file, case.problem, case.inputs | outputs)
        return self.machine.start(*place, row, entry.name), outputs

    def _admit(
        self, row: Row, entries: Sequence[Entry], case: Case, outputs: Outputs
    ) -> dict[str, Timer]:
        """Strided kernels get copies of the operands, with padded rows."""
        operands = {False: (case, outputs)}
        if any("strided=true" in entry.line for entry in entries):
            problem = replace(case.problem, strided=True)
            inputs, results = (
                {name: with_padded_rows(t, problem.channels_last) for name, t in tensors.items()}
                for tensors in (case.inputs, outputs)
            )
            operands[True] = Case(problem, inputs, case.expected), results
        timers: dict[str, Timer] = {}
        for entry in entries:
            own = operands["strided=true" in entry.line]
            timers |= admit(row, *own, [(entry.name, partial(self._start, row, entry, *own))])
        return timers

    def measure(self, draw: Draw, row: Row) -> None:
        timers: dict[str, Timer] = {}
        own = self._builds[""]
        for ending, problem in draw.layers().items():
            entries = self._entries(draw, ending)
            if self._options.search and not ending:
                entries.append(Entry("tuned", own, problem.line(), self._search(problem)))
            case = case_of(problem)
            outputs = case.fresh_outputs()
            timers |= self._admit(row, entries, case, outputs)
            if not ending:
                timers |= self.machine.rivals(own.poolgen, case, outputs, row)
        row.costs = self.machine.costs(timers)
        if self.machine.unit == "seconds":  # a kernel that was stopped counts at its limit
            row.costs |= {name: limit for name, limit in row.cut_off.items() if "/" not in name}
