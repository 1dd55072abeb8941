"""poolgen's side of a comparison: generates real libraries, loads them, and plans their kernels."""

import ctypes
import json
import tempfile
from collections.abc import Callable, Sequence
from ctypes import c_char_p, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path

from torch import Tensor

from peers import native
from peers.command import built_file
from peers.errors import BadInputError, ToolError
from peers.layers import Layer
from peers.problem import Problem
from peers.tensors import TYPES, as_stored, stored_shape
from peers.toolchain import ROOT, attempt, run
from poolgen import _native

LIBRARY_NAME = "compared"
RUNTIME_HEADERS = ROOT / "runtime/include"
_MOST_OPERANDS = 16

# For each line, a loaded library that has its kernel, or the reason why there is none.
Libraries = dict[str, c_void_p | ToolError]


@dataclass(frozen=True)
class Operand:
    name: str
    dtype: str
    is_output: bool
    shape: tuple[int, ...]  # as stored


def write_manifest(folder: Path, lines: Sequence[str], schedule: str = "") -> Path:
    manifest = folder / "kernels.toml"
    chosen = f"schedule = {json.dumps(schedule)}\n" if schedule else ""
    entries = (
        f'[[kernel]]\nname = "k{number}"\nproblem = {json.dumps(line)}\n{chosen}'
        for number, line in enumerate(lines)
    )
    manifest.write_text(f'name = "{LIBRARY_NAME}"\n{"".join(entries)}')
    return manifest


def link_shared(archive: Path, shared: Path) -> None:
    run("cc", "-shared", f"-Wl,-u,{LIBRARY_NAME}_library", archive, "-lm", "-o", shared)


def open_library(shared: Path) -> c_void_p:
    symbol = (f"{LIBRARY_NAME}_library", ctypes.CDLL(str(shared)))
    table: Callable[[], int] = ctypes.CFUNCTYPE(c_void_p)(symbol)
    return c_void_p(table())


def strides_of(problem: Problem, operands: Sequence[Tensor]) -> list[int]:
    """As native/plan_job.h takes them: five for each operand, or none for a dense problem."""
    stored = (as_stored(tensor, problem.channels_last) for tensor in operands if problem.strided)
    return [n for tensor in stored for n in (*tensor.stride()[:-1], 1, 0, 0, 0, 0)[:5]]


class Poolgen:
    """The command and the runtime of one build folder."""

    def __init__(self, build: Path) -> None:
        self._command = built_file(build, "bin/poolgen")
        runtime = built_file(build, "lib/libpoolgen_runtime.a")
        stream = ROOT / "tools/check/runner/stream.cpp"
        self._plans = native.load(
            "plan", f"-I{ROOT}", f"-I{RUNTIME_HEADERS}", stream, runtime, "-pthread"
        )

    def operands(self, problem: Problem) -> list[Operand]:
        """Raises BadInputError with poolgen's reason if it refuses the problem."""
        found = (_native.Operand * _MOST_OPERANDS)()
        arguments = (problem.line().encode(), problem.boxes, found, _MOST_OPERANDS)
        try:
            count = native.call(self._plans.list_operands, c_size_t, *arguments)
        except ToolError as error:
            raise BadInputError(str(error)) from None
        return [
            Operand(
                o.name.decode(), _native.DTYPES[o.dtype], bool(o.is_output), (*o.shape[: o.rank],)
            )
            for o in found[:count]
        ]

    def validate(self, layers: Sequence[Layer]) -> None:
        for layer in layers:
            try:
                self.operands(layer.problem)
            except BadInputError as error:
                raise BadInputError(f"{layer.origin}: {error}") from None

    def arrange(self, problem: Problem, tensors: dict[str, Tensor]) -> list[Tensor]:
        """The kernel's operands in order. A wrong size is caught here, before any stray access."""
        operands = self.operands(problem)
        for operand in operands:
            tensor = tensors[operand.name]
            shape = stored_shape(tensor, problem.channels_last)
            if (operand.shape, TYPES[operand.dtype]) != (shape, tensor.dtype):
                raise ToolError(
                    f"{operand.name} is {operand.dtype} {operand.shape}, "
                    f"but PyTorch's is {tensor.dtype} {shape}"
                )
        return [tensors[operand.name] for operand in operands]

    def generate(self, lines: Sequence[str], target: str, folder: Path) -> Path:
        """Writes a static library whose kernels are the lines, in order."""
        manifest = write_manifest(folder, lines)
        result = attempt(self._command, "generate", manifest, "--out", folder, "--target", target)
        if result.returncode:
            raise ToolError(" ".join(result.stderr.split()) or f"status {result.returncode}")
        return folder / f"lib{LIBRARY_NAME}.a"

    def load(self, lines: Sequence[str], target: str) -> Libraries:
        """A line that cannot be generated does not stop the others."""
        lines = list(dict.fromkeys(lines))
        with tempfile.TemporaryDirectory() as folder:
            try:
                archive = self.generate(lines, target, Path(folder))
            except ToolError as error:
                if len(lines) == 1:
                    return {lines[0]: error}
                half = len(lines) // 2
                return self.load(lines[:half], target) | self.load(lines[half:], target)
            link_shared(archive, shared := Path(folder, "kernels.so"))
            return dict.fromkeys(lines, open_library(shared))

    def job(
        self, libraries: Libraries, problem: Problem, tensors: dict[str, Tensor], threads: int
    ) -> native.Job:
        if isinstance(library := libraries[problem.line()], ToolError):
            raise library
        return self.plan(library, problem, tensors, threads)

    def plan(
        self, library: c_void_p, problem: Problem, tensors: dict[str, Tensor], threads: int
    ) -> native.Job:
        """Runs the problem with whichever kernel of the library serves it, dynamic or not."""
        operands = self.arrange(problem, tensors)
        strides = strides_of(problem, operands)
        array = (ctypes.c_int64 * len(strides))(*strides) if strides else None
        arguments = (library, problem.line().encode(), problem.boxes, array)
        return native.Job(self._plans.make_job, arguments, operands, threads)

    def line_job(self, line: str, target: str, operands: Sequence[Tensor]) -> native.Job:
        """Generates any line, and runs it on one thread. The caller vouches for the operands."""
        if isinstance(library := self.load([line], target)[line], ToolError):
            raise library
        return native.Job(self._plans.make_job, (library, line.encode(), 0, None), operands, 1)

    def stream(self, problem: Problem, tensors: dict[str, Tensor], threads: int) -> native.Job:
        """The memory limit: reads each input once and writes each output once."""
        operands = self.operands(problem)
        inputs = [tensors[operand.name] for operand in operands if not operand.is_output]
        outputs = [tensors[operand.name] for operand in operands if operand.is_output]
        return self.stream_over(inputs, outputs, threads)

    def stream_over(self, inputs: list[Tensor], outputs: list[Tensor], threads: int) -> native.Job:
        buffers = inputs + outputs
        sizes = (c_size_t * len(buffers))(*(tensor.nbytes for tensor in buffers))
        arguments = (sizes, len(inputs), len(outputs))
        return native.Job(self._plans.make_stream, arguments, buffers, threads)

    def scratch_bytes_of(self, job: native.Job) -> int:
        self._plans.scratch_bytes_of.restype = c_size_t
        return int(self._plans.scratch_bytes_of(job.handle))

    def schedule_of(self, job: native.Job) -> str:
        self._plans.schedule_of.restype = c_char_p
        return str(self._plans.schedule_of(job.handle).decode())
