"""Kernels that are compiled into a file on one machine, and loaded where there is no compiler."""

import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from poolgen import _library, _threads
from poolgen._errors import CompileError, ProblemError
from poolgen._problem import Problem

# A file is a shared object, followed by a digest of this text and that object.
_SEAL = "poolgen kernels 1"

_tables: dict[bytes, int] = {}  # by the file's contents
on_load: list[Callable[[], object]] = []  # for those who remember that they had no kernel


def save_kernels(
    file: str | os.PathLike[str],
    problems: Iterable[str],
    *,
    target: str = "host",
    tuning: str | os.PathLike[str] | None = None,
    threads: int = 1,
) -> None:
    """Compiles problem lines into one file, for `load_kernels`.

    `target` may list several, as in "x86-avx512,x86-avx2". `threads` chooses among the entries of
    the tuning file. If this fails, an earlier file stays as it was.
    """
    if isinstance(problems, str):
        raise TypeError("problems is a list of lines, not one line")
    lines = sorted({Problem(line).text for line in problems})
    if not lines:
        raise ProblemError("there are no kernels to save")
    tuned, count = None if tuning is None else Path(tuning).absolute(), _threads.count_of(threads)
    recipes = [_library.Recipe(line, target, "", tuned, count, True) for line in lines]
    with tempfile.TemporaryDirectory(prefix="poolgen-") as work:
        built, _ = _library.build(recipes, Path(work))
        _library.write_whole(Path(file), _library.sealed(_SEAL, built.read_bytes()))


def load_kernels(file: str | os.PathLike[str]) -> None:
    """Makes `poolgen.compile` and `poolgen.torch` use the file's kernels in place of compiling.

    The file holds machine code, so load only one that you trust.
    """
    try:
        with Path(file).open("rb") as stream:
            contents = stream.read()
            if not _library.is_sealed(_SEAL, contents):
                raise CompileError(f"{file} is damaged, or was not written by save_kernels")
            if contents not in _tables:
                # The loader knows libraries by name, and would overlook new contents under an old
                # one. A descriptor that stays open has a name that never comes again.
                name = Path(f"/proc/self/fd/{os.dup(stream.fileno())}")
                _tables[contents] = _library.table_of(name)
    except OSError as error:
        raise CompileError(f"cannot load {file}: {error.strerror or error}") from None
    for notify in on_load:
        notify()


def tables() -> list[int]:
    """The kernel table of each file that has been loaded, newest first."""
    return list(_tables.values())[::-1]
