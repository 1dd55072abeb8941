"""Installed as libexec/poolgen/importer/__main__.py, beside the packages that it runs.

Its first argument is `import` or `convert`.
"""

import importlib
import os
import sys
from pathlib import Path


def launch() -> int:
    pinned = Path(__file__).parent / sys.implementation.cache_tag
    if pinned.is_dir():
        sys.path.insert(0, str(pinned))
    # NumPy would start a thread for each core, and none has work here.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    try:
        importlib.import_module("onnx")
    except ImportError as error:
        print(
            f"{sys.argv[1]} needs the onnx package, which {sys.executable} cannot load ({error}). "
            "Install it with pip, or set POOLGEN_PYTHON to a Python that has it.",
            file=sys.stderr,
        )
        return 1
    package = importlib.import_module(f"onnx_{sys.argv[1]}.main")
    return int(package.main(sys.argv[2:]))


if __name__ == "__main__":
    sys.exit(launch())
