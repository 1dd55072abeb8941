"""Turns a problem into a loaded library, through `poolgen generate` and a cache on disk.

An entry is a shared object followed by a digest of its key and its bytes. It appears by a rename,
so a reader sees all of it or nothing, and it is checked before it is loaded.
"""

import contextlib
import ctypes
import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
import uuid
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from poolgen import _install, _native
from poolgen._errors import CompileError, ProblemError

_DIGEST_BYTES = hashlib.sha256().digest_size
_DEFAULT_MEGABYTES = 1024
_BAD_INPUT = 2  # the command's exit status

_builders: dict[str, threading.Lock] = {}
os.register_at_fork(after_in_child=_builders.clear)  # their holders do not exist in the child


class Recipe(NamedTuple):
    problem: str
    target: str
    schedule: str
    tuning: Path | None
    threads: int
    fallback: bool


def load(recipe: Recipe) -> int:
    """Returns the address of the library's kernel table. It stays loaded for good."""
    key = _key_of(recipe)
    folder = _cache_folder()
    if folder and (table := _load_entry(folder, key)):
        return table
    with _turn_to_build(folder, key):
        if folder and (table := _load_entry(folder, key)):
            return table
        with tempfile.TemporaryDirectory(prefix="poolgen-") as work:
            built, has_warned = build([recipe], Path(work))
            if folder and not has_warned:  # or later processes would not be warned
                _store_entry(folder, key, built.read_bytes())
                if table := _load_entry(folder, key):
                    return table
            try:
                # The loader knows libraries by name, and a temporary folder's may come again.
                return table_of(built.rename(built.with_name(f"{key}.so")))
            except OSError as error:
                raise CompileError(
                    f"cannot load the kernel: {error}; set POOLGEN_CACHE_DIR to a writable folder"
                    " from which programs may run"
                ) from None


def _cache_folder() -> Path | None:
    """Inside the command's own cache, so that one setting moves both."""
    if chosen := os.environ.get("POOLGEN_CACHE_DIR"):
        return Path(chosen).absolute() / "python"
    if (xdg := Path(os.environ.get("XDG_CACHE_HOME", ""))).is_absolute():
        return xdg / "poolgen/kernels/python"
    home = os.environ.get("HOME")
    return Path(home).absolute() / ".cache/poolgen/kernels/python" if home else None


def _key_of(recipe: Recipe) -> str:
    parts: list[object] = [recipe.problem, recipe.target, recipe.schedule]
    try:
        for program in (_install.command(), _native.helper("poolgen-compile")):
            status = program.stat()
            parts += [str(program), status.st_size, status.st_mtime_ns]
    except OSError as error:
        raise CompileError(f"poolgen's installation is incomplete: {error}") from None
    if recipe.tuning is not None:
        if not recipe.tuning.is_file():
            raise ProblemError(f"there is no tuning file {recipe.tuning}")
        parts += [hashlib.sha256(recipe.tuning.read_bytes()).hexdigest(), recipe.threads]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def sealed(key: str, code: bytes) -> bytes:
    return code + hashlib.sha256(key.encode() + code).digest()


def is_sealed(key: str, entry: bytes) -> bool:
    return entry == sealed(key, entry[:-_DIGEST_BYTES])


def table_of(path: Path) -> int:
    table = ctypes.CDLL(str(path)).python_library
    table.restype = ctypes.c_void_p
    return int(table())


def _load_entry(folder: Path, key: str) -> int | None:
    path = folder / f"{key}.so"
    with contextlib.suppress(OSError):
        if is_sealed(key, path.read_bytes()):
            return table_of(path)
    return None


def _store_entry(folder: Path, key: str, code: bytes) -> None:
    """A cache that cannot be written is done without."""
    with contextlib.suppress(OSError):
        write_whole(folder / f"{key}.so", sealed(key, code))
        _evict(folder)


def write_whole(path: Path, contents: bytes) -> None:
    """A reader sees either the old file or the new one."""
    draft = path.with_name(f"{path.stem}.{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(contents)
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _evict(folder: Path) -> None:
    """Keeps the newest entries, up to the command's bound. The command has checked that number."""
    room = int(os.environ.get("POOLGEN_CACHE_MAX_MB") or _DEFAULT_MEGABYTES) << 20
    entries = [(path.stat(), path) for path in folder.glob("[0-9a-f]" * 32 + ".so")]
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        room -= status.st_size
        if room < 0:
            path.unlink()


@contextlib.contextmanager
def _turn_to_build(folder: Path | None, key: str) -> Iterator[None]:
    """Spares threads and processes building one kernel twice. Nothing else depends on it."""
    with _builders.setdefault(key, threading.Lock()), contextlib.ExitStack() as stack:
        if folder:
            with contextlib.suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                # Unlike flock's, this lock is not inherited by a fork. Each key has its own byte.
                lock = stack.enter_context((folder / "lock").open("ab"))
                fcntl.lockf(lock, fcntl.LOCK_EX, 1, int(key[:7], 16))
        yield


def build(recipes: Sequence[Recipe], work: Path) -> tuple[Path, bool]:
    """Returns a shared object, and whether there was a warning. The first recipe's target, tuning,
    threads and fallback apply to all."""
    recipe = recipes[0]
    subject = recipe.problem if len(recipes) == 1 else f"{len(recipes)} kernels"
    if not shutil.which("cc"):
        raise CompileError(
            f"cannot compile {subject}: there is no C compiler, cc, on PATH; install one, or"
            " compile elsewhere with save_kernels and use load_kernels here"
        )
    manifest, result = work / "python.toml", work / "python.so"
    lines = ['name = "python"']
    for number, each in enumerate(recipes):
        name = f"{each.problem.split()[0]}{number or ''}"
        entry = {"name": name, "problem": each.problem, "schedule": each.schedule}
        lines += ["[[kernel]]", *(f"{k} = {json.dumps(text)}" for k, text in entry.items() if text)]
    manifest.write_text("\n".join(lines) + "\n")

    generate: list[str | Path] = [
        _install.command(),
        "generate",
        manifest,
        "--out",
        work,
        "--target",
        recipe.target,
    ]
    if recipe.tuning is not None:
        generate += ["--tuning", recipe.tuning, "--tuning-threads", str(recipe.threads)]
    if not recipe.fallback:
        generate.append("--no-fallback")
    run = _run(generate)
    said = re.sub(rf"poolgen: ({re.escape(str(manifest))}:\d+: )?", "", run.stderr).strip()
    if run.returncode:
        # To the command, an unfit C compiler is bad input too, since a flag chooses it.
        is_wrong = run.returncode == _BAD_INPUT and "C compiler" not in said
        kind = ProblemError if is_wrong else CompileError
        raise kind(f"cannot compile {subject}: {said or f'status {run.returncode}'}")
    doubts = re.findall(r"^warning: (.*)", said, re.MULTILINE)
    for doubt in doubts:
        warnings.warn(doubt, RuntimeWarning, stacklevel=5)

    archive = ["-Wl,--whole-archive", str(work / "libpython.a"), "-Wl,--no-whole-archive"]
    run = _run(["cc", "-shared", "-Wl,-z,defs", "-Wl,-Bsymbolic", *archive, "-lm", "-o", result])
    if run.returncode:
        raise CompileError(f"cannot link {subject}: {run.stderr.strip()}")
    return result, bool(doubts)


def _run(command: list[str | Path]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise CompileError(f"cannot run {command[0]}: {error.strerror}") from None
