"""Compiles each kernel once for a build, and keeps it with the time that compiling took."""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from peers.command import build_id, built_file
from peers.errors import ToolError
from peers.kernels import LIBRARY_NAME, write_manifest
from peers.toolchain import cache_folder, cpu_name

KEPT_BUILDS = 12  # the kernels of those that were used longest ago are deleted

# Turns a generated archive, the first path, into the file that a machine runs, the second.
Link = Callable[[Path, Path], None]


@dataclass(frozen=True)
class Kernel:
    file: Path
    compile_seconds: float
    warning: str  # what `poolgen generate` said although it succeeded


class KernelStore:
    def __init__(self, build: Path, target: str, link: Link, link_id: str = "") -> None:
        """`link_id` changes whenever `link` would make another file of the same archive."""
        self._command, self._target, self._link = built_file(build, "bin/poolgen"), target, link
        self._key = f"{target}; {cpu_name()}; {link_id}"
        self._folder = cache_folder() / "sweep" / build_id(build)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._folder.touch()
        by_age = sorted(self._folder.parent.iterdir(), key=lambda folder: folder.stat().st_mtime)
        for folder in by_age[:-KEPT_BUILDS]:
            shutil.rmtree(folder, ignore_errors=True)

    def _record(self, line: str, schedule: str) -> Path:
        digest = hashlib.sha256(f"{self._key}; {line}; {schedule}".encode()).hexdigest()
        return self._folder / f"{digest[:16]}.json"

    def has(self, line: str) -> bool:
        """A kernel that failed is tried again, since the cause may have been a full disk."""
        return self._record(line, "").exists()

    def get(self, line: str, schedule: str = "") -> Kernel:
        record = self._record(line, schedule)
        if not record.exists():
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                folder = Path(scratch)
                seconds, warning = self._generate(write_manifest(folder, [line], schedule))
                self._link(folder / f"lib{LIBRARY_NAME}.a", folder / "linked")
                (folder / "record").write_text(json.dumps([seconds, warning]))
                (folder / "linked").replace(record.with_suffix(".bin"))
                (folder / "record").replace(record)
        return Kernel(record.with_suffix(".bin"), *json.loads(record.read_text()))

    def _generate(self, manifest: Path) -> tuple[float, str]:
        """Returns the CPU time, which other work on the machine hardly changes, and any warnings.
        poolgen's own cache starts empty, so that the time is that of compiling."""
        folder = manifest.parent
        with subprocess.Popen(
            [self._command, "generate", manifest, "--out", folder, "--target", self._target],
            env=os.environ | {"POOLGEN_CACHE_DIR": str(folder / "cache")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            message = " ".join(process.stderr.read().split()) if process.stderr else ""
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise ToolError(message or f"poolgen generate ended with status {process.returncode}")
        return round(usage.ru_utime + usage.ru_stime, 2), message
