"""Builds contenders for AArch64, and counts their instructions under qemu-aarch64."""

import ctypes
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from torch import Tensor

from peers import debian, native
from peers.errors import ToolError, UnsupportedError
from peers.kernels import RUNTIME_HEADERS
from peers.toolchain import NATIVE, ROOT, Word, attempt, compile_cached, run

COMPILER = "aarch64-linux-gnu-g++"
QEMU = "qemu-aarch64"
CPU = "cortex-a76"
_UNSUPPORTED_STATUS = 3  # count_main.cpp's
_SPARE_BYTES = 128  # XNNPACK may read a little past the end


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

    def xnnpack(self) -> Path:
        flags = debian.xnnpack_flags("aarch64")
        return compile_cached("xnnpack", [self._main, NATIVE / "xnnpack.cpp", *flags], COMPILER)

    def plain_loop(self) -> Path:
        return compile_cached("plain", ["-O3", self._main, NATIVE / "plain_loop.cpp"], COMPILER)

    def link_kernel(self, archive: Path) -> Path:
        program = archive.with_name("kernel")
        run(COMPILER, self._main, self._table, archive, "-o", program)
        return program

    def count(self, program: Path, layer: native.Layer, operands: Sequence[Tensor]) -> int:
        """The instructions of one run, whose results are left in the operands."""
        with tempfile.TemporaryDirectory() as folder:
            description = Path(folder, "layer")
            description.write_bytes(bytes(layer))
            files = {Path(folder, str(number)): tensor for number, tensor in enumerate(operands)}
            for path, tensor in files.items():
                data = ctypes.string_at(tensor.data_ptr(), tensor.nbytes)
                path.write_bytes(data + bytes(_SPARE_BYTES))
            qemu: list[Word] = [QEMU, "-cpu", CPU, "-L", self._root, "-plugin", self._plugin]
            result = attempt(*qemu, program, description, *files)
            if result.returncode == _UNSUPPORTED_STATUS:
                raise UnsupportedError(result.stderr)
            if result.returncode:
                raise ToolError(f"status {result.returncode}: {' '.join(result.stderr.split())}")
            for path, tensor in files.items():
                ctypes.memmove(tensor.data_ptr(), path.read_bytes(), tensor.nbytes)
        return int(result.stdout.split()[-1])
