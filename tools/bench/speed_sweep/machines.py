"""The ways to put a cost on a kernel: by the clock on this CPU, or by counting under qemu.

Another way, such as an estimate for a GPU, is one more class like these.
"""

import argparse
import struct
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Protocol

from torch import Tensor

from peers import command, debian, native
from peers.bench import HEAP_OUTPUTS
from peers.cases import Case
from peers.contenders import Peers
from peers.emulator import Emulator
from peers.errors import ToolError
from peers.inductor import Inductor
from peers.kernels import Poolgen, link_shared, open_library, strides_of
from peers.problem import Problem
from peers.results import Row
from peers.tensors import grow_heap
from peers.timing import HOPELESS_FACTOR, Timer, least_times
from peers.toolchain import cpu_name, note
from peers.trial import Outputs, admit
from speed_sweep.kernel_store import KernelStore

LEAST_PEER_LIMIT = 0.02  # a first call can be this slow just because it is the first
MOST_PEER_LIMIT = 0.5
MOST_SECONDS_EACH = 0.3  # spent on timing one contender
EMULATOR_SLOWDOWN = 5  # by which the limit on a call is raised


class Machine(Protocol):
    cpu: str
    unit: str
    versions: dict[str, str]
    inductor: Inductor | None  # the one peer that is worth compiling beforehand

    def store(self, build: Path) -> KernelStore: ...

    def start(
        self,
        poolgen: Poolgen,
        file: Path,
        problem: Problem,
        tensors: dict[str, Tensor],
        row: Row,
        name: str,
    ) -> Timer:
        """Runs a kernel once, and notes what it learns about it in the row."""

    def rivals(self, poolgen: Poolgen, case: Case, outputs: Outputs, row: Row) -> dict[str, Timer]:
        """The peers whose results are right, and the streaming loop."""

    def costs(self, timers: Mapping[str, Timer]) -> dict[str, float]: ...


class Stopwatch:
    unit = "seconds"

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._peers = Peers(1, command.chosen_peers(options))
        self.cpu, self.versions = cpu_name(), self._peers.versions
        inductor = self._peers.by_name.get("inductor")
        self.inductor = inductor if isinstance(inductor, Inductor) else None

    def store(self, build: Path) -> KernelStore:
        return KernelStore(build, self._options.target, link_shared)

    def start(
        self,
        poolgen: Poolgen,
        file: Path,
        problem: Problem,
        tensors: dict[str, Tensor],
        row: Row,
        name: str,
    ) -> Timer:
        job = poolgen.plan(open_library(file), problem, tensors, 1)
        row.schedules[name] = poolgen.schedule_of(job)
        row.scratch_bytes[name] = poolgen.scratch_bytes_of(job)
        job.run_within(self._options.limit)
        return job

    def rivals(self, poolgen: Poolgen, case: Case, outputs: Outputs, row: Row) -> dict[str, Timer]:
        """Each peer may take a few times as long as the best one before it."""
        timers: dict[str, Timer] = {}
        best = MOST_PEER_LIMIT

        def limit() -> float:
            return min(MOST_PEER_LIMIT, max(LEAST_PEER_LIMIT, HOPELESS_FACTOR * best))

        if self._peers.by_name:
            grow_heap(
                min(HEAP_OUTPUTS * sum(output.nbytes for output in outputs.values()), 1 << 28)
            )
        for contender in self._peers.contenders(case, outputs, limit):
            for name, timer in admit(row, case, outputs, [contender]).items():
                seconds = timer(1)
                if seconds > limit() and timers:
                    row.cut_off[name] = limit()
                else:
                    timers[name] = timer
                best = min(best, seconds)
        return timers | {"stream": poolgen.stream(case.problem, case.inputs | outputs, 1)}

    def costs(self, timers: Mapping[str, Timer]) -> dict[str, float]:
        peers = [name for name in timers if "/" in name]
        seconds = self._options.seconds
        return least_times(timers, peers, seconds, most_each=MOST_SECONDS_EACH * max(1, seconds))


class Counter:
    """Its timers return the count that was taken when they started."""

    unit = "instructions"
    inductor: Inductor | None = None

    def __init__(self, options: argparse.Namespace) -> None:
        self._emulator = Emulator()
        self._limit = max(1, round(options.limit * EMULATOR_SLOWDOWN))
        self.cpu, self.versions = self._emulator.name, dict[str, str]()
        self._xnnpack = None
        if "xnnpack" in command.chosen_peers(options):
            try:
                self._xnnpack = self._emulator.xnnpack()
            except ToolError as error:
                note(f"warning: xnnpack is left out: {error}")
            self.versions["XNNPACK"] = debian.XNNPACK_VERSION if self._xnnpack else "(left out)"

    def store(self, build: Path) -> KernelStore:
        runtime = command.built_file(build, "aarch64/lib/libpoolgen_runtime.a")
        link = partial(self._emulator.link_plan, runtime)
        return KernelStore(build, "arm-neon", link, self._emulator.plan_id)

    def start(
        self,
        poolgen: Poolgen,
        file: Path,
        problem: Problem,
        tensors: dict[str, Tensor],
        row: Row,
        name: str,
    ) -> Timer:
        operands = poolgen.arrange(problem, tensors)
        strides = strides_of(problem, operands)
        numbers = struct.pack(f"<{2 + len(strides)}q", problem.boxes, len(strides), *strides)
        description = numbers + problem.line().encode() + b"\0"
        count = self._emulator.count(file, description, operands, self._limit)
        return lambda _: count

    def rivals(self, poolgen: Poolgen, case: Case, outputs: Outputs, row: Row) -> dict[str, Timer]:
        def start(program: Path) -> tuple[Timer, Outputs]:
            layer, operands = bytes(native.describe(case)), [case.inputs["x"], *outputs.values()]
            count = self._emulator.count(program, layer, operands, self._limit)
            return lambda _: count, outputs

        if not self._xnnpack or not case.problem.channels_last or case.problem.is_roi:
            return {}
        return admit(row, case, outputs, [("xnnpack/pool", partial(start, self._xnnpack))])

    def costs(self, timers: Mapping[str, Timer]) -> dict[str, float]:
        return {name: timer(1) for name, timer in timers.items()}
