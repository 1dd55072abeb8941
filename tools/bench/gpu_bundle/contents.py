"""What a bundle holds, and what a run finds out about it. Both are one JSON document."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from peers.problem import Problem

CONTENTS = "poolgen-bundle.json"
LIBRARY = "timed.so"
RUNNER = "poolgen-runner"
LIBC = "libc"  # a folder, with the loader as ld.so

# Outcomes. A contender that `differs` has a time, but not PyTorch's result.
PASSED, FAILED, NOT_RUN = "passed", "failed", "not run"
DIFFERS, UNSUPPORTED = "differs", "unsupported"


@dataclass
class Check:
    """One kernel's comparison with the reference."""

    layer: str
    problem: str
    schedule: str
    jobs: str  # the runner's file, which may hold the neighbours too
    outcome: str = NOT_RUN
    message: str = ""


@dataclass
class Entry:
    """One contender's showing on one row."""

    outcome: str = NOT_RUN
    message: str = ""
    seconds: float | None = None
    clock: str = ""  # graph, events, host or runner
    capture: str = ""  # passed or failed, where a CUDA graph was tried


@dataclass
class Row:
    """One layer in one layout. Contenders are named MAKER/WAY, and poolgen's ways are schedules."""

    layer: str
    group: str
    problem: Problem
    jobs: str
    kernels: dict[str, str]  # from contender to its name in the library; the rules' choice first
    bytes: int = 0
    estimates: dict[str, float] = field(default_factory=dict)  # seconds on an H100, by contender
    entries: dict[str, Entry] = field(default_factory=dict)
    message: str = ""  # why there are no peers

    @property
    def title(self) -> str:
        return f"{self.layer} {self.problem.layout}"

    def own(self) -> list[Entry]:
        return [self.entries.get(name, Entry()) for name in self.kernels]


@dataclass
class Bundle:
    target: str
    batch: int
    checks: list[Check] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    not_compiled: dict[str, str] = field(default_factory=dict)
    machine: dict[str, str] = field(default_factory=dict)

    def save(self, path: Path, **extras: object) -> None:
        staged = path.with_name(f"{path.name}.part")
        staged.write_text(json.dumps(asdict(self) | extras, indent=1) + "\n")
        staged.replace(path)

    @staticmethod
    def load(folder: Path) -> "Bundle":
        saved = json.loads((folder / CONTENTS).read_text())
        saved["checks"] = [Check(**check) for check in saved["checks"]]
        for row in saved["rows"]:
            for key, value in row["problem"].items():
                if isinstance(value, list):
                    row["problem"][key] = tuple(value)
            row["problem"] = Problem(**row["problem"])
        saved["rows"] = [Row(**row) for row in saved["rows"]]
        return Bundle(**saved)
