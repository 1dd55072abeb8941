"""The bundle's work that needs no PyTorch: poolgen-runner verifies, and times against a copy."""

import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_bundle.contents import FAILED, LIBC, NOT_RUN, PASSED, RUNNER, Check, Entry, Row
from peers.errors import ToolError
from peers.toolchain import attempt


@dataclass(frozen=True)
class Line:
    """What the runner prints for one kernel."""

    outcome: str
    schedule: str
    details: list[str]  # why it failed, or else its times


class Runner:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self._folder = folder
        self.device = ""

        def runnable(path: Path) -> Path:
            """File modes may be lost in transit, and the folder may be read-only."""
            if os.access(path, os.X_OK):
                return path
            copy = Path(shutil.copy(path, scratch))
            copy.chmod(0o700)
            return copy

        self._command: list[str | Path] = [runnable(folder / RUNNER)]
        complaint = self._complaint()
        if complaint and (folder / LIBC).exists():  # this machine's glibc may be too old
            search = f"{folder / LIBC}:{os.environ.get('LD_LIBRARY_PATH', '')}".rstrip(":")
            self._command[:0] = [runnable(folder / LIBC / "ld.so"), "--library-path", search]
            complaint = self._complaint() and complaint
        if complaint:
            raise ToolError(f"the runner does not start on this machine: {complaint}")

    def _complaint(self) -> str:
        try:
            result = attempt(*self._command, "--help")
        except ToolError as error:
            return str(error)
        return f"status {result.returncode}: {result.stderr.strip()}" if result.returncode else ""

    def _perform(self, jobs: str, deadline: float) -> tuple[list[Line], Entry]:
        """Returns the lines that came, and what to say of the kernels that have none."""
        silence = Entry(NOT_RUN, "the time ran out")
        if (seconds := deadline - time.monotonic()) <= 0:
            return [], silence
        try:
            words = [*self._command, self._folder / jobs]
            result = subprocess.run(words, capture_output=True, timeout=seconds, check=False)
            output, said = result.stdout, result.stderr.decode(errors="replace").strip()
            silence = Entry(FAILED, f"the runner ended with status {result.returncode}: {said}")
        except subprocess.TimeoutExpired as expired:
            output = expired.stdout or b""
        lines = []
        for text in output.decode(errors="replace").split("\n")[:-1]:
            outcome, _, _, schedule, device, *details = text.split("\t")
            if outcome == "no-device":
                raise ToolError(f"no device: {' '.join(details).removeprefix('no device: ')}")
            self.device = device or self.device
            lines.append(Line(outcome, schedule, details))
        return lines, silence

    def verify(self, checks: Sequence[Check], deadline: float) -> None:
        """The checks are all those of one file, in order."""
        lines, silence = self._perform(checks[0].jobs, deadline)
        for check, line in zip(checks, lines, strict=False):
            check.outcome, check.message = line.outcome, " ".join(line.details)
        for check in checks[len(lines) :]:
            check.outcome, check.message = silence.outcome, silence.message

    def bench(self, row: Row, deadline: float) -> None:
        lines, silence = self._perform(row.jobs, deadline)
        row.entries = dict.fromkeys(row.kernels, silence)
        for line in lines:
            entry = Entry(line.outcome, " ".join(line.details))
            if line.outcome == PASSED:
                own, _, copy, _ = (float(text) * 1e-6 for text in line.details[-4:])
                entry = Entry(PASSED, seconds=own, clock="runner")
                row.entries["copy/driver"] = Entry(PASSED, seconds=copy, clock="runner")
            row.entries[f"poolgen/{line.schedule}"] = entry
