"""The wheel's `poolgen` script, and `python -m poolgen`: both become the real command."""

import os
import signal
import sys

from poolgen import _install


def main() -> None:
    try:
        command = _install.command()
    except FileNotFoundError as error:
        sys.exit(f"poolgen: {error}")
    # `poolgen import` needs the onnx package, which pip installed for this Python.
    os.environ.setdefault("POOLGEN_PYTHON", sys.executable)
    # Python ignores these, and the command would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(command, [str(command), *sys.argv[1:]])


if __name__ == "__main__":
    main()
