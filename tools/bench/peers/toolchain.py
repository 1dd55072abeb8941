"""Runs outside programs, and compiles the C++ under native/ into the user's cache."""

import hashlib
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from peers.errors import ToolError

ROOT = Path(__file__).resolve().parents[3]
NATIVE = Path(__file__).resolve().with_name("native")
OPENCV_WHEEL = "opencv-python-headless==5.1.0.95"

Word = str | Path


def cache_folder() -> Path:
    return Path(os.environ["POOLGEN_PEERS_CACHE"])  # set by tools/bench/peers/python


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def cpu_name() -> str:
    info = Path("/proc/cpuinfo").read_text()
    facts = dict(re.findall(r"^(model name|cpu family|model|flags)\s*: (.*)$", info, re.MULTILINE))
    if "model name" not in facts or "flags" not in facts:
        return platform.machine()
    widest = "AVX-512" if "avx512f" in facts["flags"].split() else "no AVX-512"
    return f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']}, {widest})"


def attempt(*command: Word, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from None


def run(*command: Word, cwd: Path | None = None) -> str:
    result = attempt(*command, cwd=cwd)
    if result.returncode:
        raise ToolError(f"{command[0]} ended with status {result.returncode}:\n{result.stderr}")
    return result.stdout


def use_wheels(*pins: str) -> None:
    """Makes packages such as `name==1.0` importable, without their dependencies."""
    for pin in pins:
        folder = cache_folder() / f"{pin.replace('==', '-')}-{sys.implementation.cache_tag}"
        if not folder.exists():
            note(f"Installing {pin} into {folder}")
            with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
                options = ("--quiet", "--no-deps", "--only-binary=:all:", f"--target={scratch}/new")
                run(sys.executable, "-m", "pip", "install", *options, pin)
                Path(scratch, "new").rename(folder)
        sys.path.append(str(folder))


def compile_cached(name: str, arguments: Sequence[Word], compiler: str = "c++") -> Path:
    """Compiles again only when the command, a file that it names or a header here has changed."""
    command: list[Word] = [compiler, "-std=c++17", "-O2", "-Wall", "-Wextra", "-fPIC", *arguments]
    digest = hashlib.sha256()
    headers = [*sorted(NATIVE.glob("*.h")), ROOT / "tools/check/runner/instruction_counter.h"]
    for word in [*command, *headers]:
        is_file = isinstance(word, Path) and word.is_file()
        digest.update(Path(word).read_bytes() if is_file else os.fsencode(word))
    output = cache_folder() / "built" / f"{digest.hexdigest()[:16]}-{name}"
    if not output.exists():
        note(f"Compiling {name}")
        output.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=output.parent) as folder:
            run(*command, "-o", Path(folder, name))
            Path(folder, name).replace(output)
    return output
