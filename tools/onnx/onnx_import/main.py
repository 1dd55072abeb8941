"""Lists a model's pooling layers for `poolgen import`."""

import argparse

from onnx_import.layer import Layer
from onnx_import.layers import find_layers
from onnx_import.model import load_model
from onnx_import.report import common_flags, report
from onnx_import.shape_options import apply_shapes, has_open_inputs
from onnx_import.walk import Walk


def main(arguments: list[str]) -> int:
    return report(_layers, common_flags().parse_args(arguments))


def _layers(flags: argparse.Namespace) -> list[Layer]:
    model = load_model(flags.model)
    was_open = has_open_inputs(model.graph)
    is_resized = apply_shapes(model.graph, flags.shape)
    return find_layers(Walk(model, flags.model.parent, is_resized, was_open).run(), flags.fuse)
