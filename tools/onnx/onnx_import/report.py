"""How the command and its Python talk. The command passes flags, and reads a line for each pooling
node, with tabs between the fields:

    DESCRIPTION  NAME  PROBLEM  BOXES  REMARK  NOTE...

A node that is not taken has no problem, and its remark says why. Bad input gives status 2.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from onnx_import.graph import BadInput, printable
from onnx_import.layer import Layer

_LONGEST_FIELD = 8192


def common_flags() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser()
    parser.add_argument("model", type=Path)
    parser.add_argument("--shape", action="append", default=[])
    parser.add_argument("--fuse", action="store_true")
    return parser


def report(work: Callable[[argparse.Namespace], list[Layer]], flags: argparse.Namespace) -> int:
    try:
        layers = work(flags)
    except (BadInput, OSError) as error:
        print(printable(f"{flags.model}: {error}", 2000), file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    for layer in layers:
        boxes = "" if layer.boxes is None else str(layer.boxes)
        fields = [layer.node.describe(), layer.node.name, layer.problem, boxes, layer.remark]
        line = "\t".join(printable(field, _LONGEST_FIELD) for field in fields + layer.notes())
        sys.stdout.buffer.write(f"{line}\n".encode())
    return 0
