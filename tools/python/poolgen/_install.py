"""Where the command, the runtime's headers and its archive are.

They lie in one prefix: the one that POOLGEN_PREFIX names, which may be a build tree; else the one
inside the wheel; else the `build` folder of the checkout that holds this file.
"""

import os
from pathlib import Path

_COMMAND = "bin/poolgen"


def prefix() -> Path:
    """Raises FileNotFoundError, with the fix, if poolgen is not built or installed there."""
    if chosen := os.environ.get("POOLGEN_PREFIX"):
        candidates = [Path(chosen).absolute()]
        fix = "POOLGEN_PREFIX must name an installed prefix or a build folder"
    else:
        package = Path(__file__).resolve().parent
        candidates = [package / "_prefix", package.parent.parent.parent / "build"]
        fix = "install poolgen with pip, run `tools/dev build`, or set POOLGEN_PREFIX"
    for candidate in candidates:
        if (candidate / _COMMAND).is_file():
            return candidate
    raise FileNotFoundError(f"there is no {candidates[0] / _COMMAND}: {fix}")


def command() -> Path:
    return prefix() / _COMMAND


def include_dir() -> Path:
    return prefix() / "include"


def runtime_library() -> Path:
    return prefix() / "lib/libpoolgen_runtime.a"
