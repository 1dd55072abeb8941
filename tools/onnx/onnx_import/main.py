"""Prints a model's pooling nodes for the command, one to a line, with tabs between the fields:

    DESCRIPTION  NAME  PROBLEM  BOXES  REMARK

A node that cannot be taken has no problem, and its remark says why. Bad input gives status 2.
"""

import sys
from pathlib import Path

from onnx_import.graph import BadInput, printable
from onnx_import.layers import find_layers
from onnx_import.model import load_model
from onnx_import.shape_options import apply_shapes, has_open_inputs
from onnx_import.walk import walk_model


def main(file: str, shapes: list[str]) -> int:
    try:
        model = load_model(Path(file))
        was_open = has_open_inputs(model.graph)
        is_resized = apply_shapes(model.graph, shapes)
        layers = find_layers(walk_model(model, Path(file).parent, is_resized, was_open))
    except BadInput as error:
        print(printable(f"{file}: {error}", 2000), file=sys.stderr)
        return 2
    for layer in layers:
        boxes = "" if layer.boxes is None else str(layer.boxes)
        fields = [layer.node.describe(), layer.node.name, layer.problem, boxes, layer.remark]
        line = "\t".join(printable(field, 1000) for field in fields)
        sys.stdout.buffer.write(f"{line}\n".encode())
    return 0
