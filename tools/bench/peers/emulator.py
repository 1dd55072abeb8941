"""Builds contenders for AArch64, and counts their instructions under qemu-aarch64."""

import ctypes
import re
import shutil
import signal
import tempfile
from collections.abc import Sequence
from pathlib import Path

from torch import Tensor

from peers import debian
from peers.errors import ToolError, TooSlowError, UnsupportedError
from peers.kernels import RUNTIME_HEADERS
from peers.toolchain import NATIVE, ROOT, Word, attempt, compile_cached, run

COMPILER = "aarch64-linux-gnu-g++"
QEMU = "qemu-aarch64"
CPU = "cortex-a76"
_UNSUPPORTED_STATUS = 3  # count_main.cpp's


def _object(name: str, *flags: Word) -> Path:
    return compile_cached(f"{name}.o", ["-c", NATIVE / f"{name}.cpp", *flags], COMPILER)


class Emulator:
    def __init__(self) -> None:
        if not shutil.which(QEMU) or not shutil.which(COMPILER):
            raise ToolError(
                f"install qemu-user and g++-aarch64-linux-gnu for {QEMU} and {COMPILER}"
            )
        self.version = re.findall(r"\d+\.\d+", run(QEMU, "--version"))[0]
        self.compiler_version = run(COMPILER, "-dumpfullversion").strip()
        source = ROOT / "tools/check/runner/count_plugin.cpp"
        self._plugin = compile_cached("count.so", ["-shared", "-I", ROOT, source])
        self._root = Path(run(COMPILER, "-print-file-name=libc.so.6").strip()).resolve().parents[1]
        self._main = _object("count_main", "-I", ROOT)
        self._table = _object("table", "-I", RUNTIME_HEADERS)
        self._plan = _object("emulated_plan", "-I", RUNTIME_HEADERS)
        self.plan_id = f"{self._main.name} {self._plan.name}"  # these names hash their sources
        self.name = f"qemu-aarch64 {self.version} as a {CPU}"

    def xnnpack(self) -> Path:
        flags = debian.xnnpack_flags("aarch64")
        return compile_cached("xnnpack", [self._main, NATIVE / "xnnpack.cpp", *flags], COMPILER)

    def plain_loop(self) -> Path:
        return compile_cached("plain", ["-O3", self._main, NATIVE / "plain_loop.cpp"], COMPILER)

    def link_kernel(self, archive: Path) -> Path:
        program = archive.with_name("kernel")
        run(COMPILER, self._main, self._table, archive, "-o", program)
        return program

    def link_plan(self, runtime: Path, archive: Path, program: Path) -> None:
        """A program that runs the library's kernel through a plan; see emulated_plan.cpp."""
        run(COMPILER, self._main, self._plan, archive, runtime, "-pthread", "-s", "-o", program)

    def count(
        self, program: Path, description: bytes, operands: Sequence[Tensor], limit: int = 0
    ) -> int:
        """The instructions of one run, whose results are left in the operands. With a `limit`, the
        emulator is stopped after that many seconds of CPU time."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "description").write_bytes(description)
            # A tensor's storage includes its padding, and the spare elements that XNNPACK reads.
            files = {Path(folder, str(n)): t.untyped_storage() for n, t in enumerate(operands)}
            for path, storage in files.items():
                path.write_bytes(ctypes.string_at(storage.data_ptr(), storage.nbytes()))
            qemu: list[Word] = ["prlimit", f"--cpu={limit}"] if limit else []
            qemu += [QEMU, "-cpu", CPU, "-L", self._root, "-plugin", self._plugin]
            result = attempt(*qemu, program, Path(folder, "description"), *files)
            if limit and result.returncode == -signal.SIGKILL:
                raise TooSlowError(limit)
            if result.returncode == _UNSUPPORTED_STATUS:
                raise UnsupportedError(result.stderr)
            if result.returncode:
                raise ToolError(f"status {result.returncode}: {' '.join(result.stderr.split())}")
            for path, storage in files.items():
                ctypes.memmove(storage.data_ptr(), path.read_bytes(), storage.nbytes())
        return int(result.stdout.split()[-1])
