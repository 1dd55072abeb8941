"""Writes the converted model into a staging folder, and lists what became of each pooling node."""

import argparse
from pathlib import Path

import onnx
import onnx.inliner

from onnx_convert.files import graphs_of, save_model
from onnx_convert.gain import Estimator, folded_into_convolutions
from onnx_convert.rewrite import DOMAIN_PREFIX, obstacle, rewrite
from onnx_import.graph import BadInput
from onnx_import.layer import Layer
from onnx_import.layers import find_layers
from onnx_import.mmcv import is_mmcv_box_operator
from onnx_import.model import load_model
from onnx_import.problems import refusal
from onnx_import.report import common_flags, report
from onnx_import.shape_options import apply_shapes, has_open_inputs
from onnx_import.walk import Walk


def main(arguments: list[str]) -> int:
    parser = common_flags()
    parser.add_argument("--staging", type=Path, required=True)
    parser.add_argument("--name", required=True)
    parser.add_argument("--all", action="store_true")
    return report(_convert, parser.parse_args(arguments))


def _convert(flags: argparse.Namespace) -> list[Layer]:
    model = load_model(flags.model)
    if any(str(entry.domain).startswith(DOMAIN_PREFIX) for entry in model.opset_import):
        raise BadInput("this model has already been converted; convert the original instead")
    if model.functions:
        model = _inlined(model, flags.model.parent)
    was_open = has_open_inputs(model.graph)
    is_resized = apply_shapes(model.graph, flags.shape)
    walk = Walk(model, flags.model.parent, is_resized, was_open)
    # From this version on, a caller may feed any initializer that is also listed as an input.
    nodes = walk.run({i.name for i in model.graph.input} if model.ir_version >= 4 else ())
    if is_resized:
        _forget_extents(model)

    estimator = Estimator(nodes)
    found = find_layers(nodes, flags.fuse, folded_into_convolutions(nodes))
    layers = [_decided(layer, estimator, flags.all) for layer in found]
    for layer in layers:
        if not layer.op and is_mmcv_box_operator(layer.node):
            layer.remark += "; ONNX Runtime has no such operator, so it cannot run this model alone"
    rewrite(model, [layer for layer in layers if layer.op], flags.name, walk.symbols.model_names())
    save_model(model, flags.model, flags.staging)
    return layers


def _decided(layer: Layer, estimator: Estimator, replaces_all: bool) -> Layer:
    """The layer with the reason for replacing it, or one without a problem if it stays."""
    if not layer.op:
        return layer
    if reason := refusal(layer.problem) or obstacle(layer):
        return Layer(layer.node, remark=reason)
    if layer.discrepancy:
        return Layer(layer.node, remark=f"its result could change, as {layer.discrepancy}")
    gains, reason = estimator.verdict(layer)
    if not gains and not replaces_all:
        return Layer(layer.node, remark=reason)
    reason = reason if gains else f"--all asks for it, although {reason}"
    layer.remark = "; ".join(filter(None, (reason, layer.remark)))
    return layer


def _inlined(model: onnx.ModelProto, folder: Path) -> onnx.ModelProto:
    """Each call of a function may need other kernels. ONNX Runtime would inline them all anyway."""
    Walk(model, folder, False, False).run()  # which refuses a function that calls itself
    try:
        return onnx.inliner.inline_local_functions(model, convert_version=True)
    except (RuntimeError, onnx.checker.ValidationError) as error:
        raise BadInput(f"its functions cannot be inlined: {error}") from error


def _forget_extents(model: onnx.ModelProto) -> None:
    for graph in graphs_of(model.graph):
        inner_inputs = [] if graph is model.graph else graph.input
        for declared in (*inner_inputs, *graph.value_info, *graph.output):
            for dim in declared.type.tensor_type.shape.dim:
                dim.Clear()
