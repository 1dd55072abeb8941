"""Finds a model's pooling layers. The command's parser then judges each one's problem."""

import re
from collections.abc import Iterable

from onnx_import.boxes import roi_align_layer, roi_pool_layer
from onnx_import.fusion import fused
from onnx_import.graph import Node
from onnx_import.layer import Layer, Unsupported, attribute
from onnx_import.mmcv import is_mmcv_box_operator, mmcv_layer
from onnx_import.operators import pooling_of
from onnx_import.pyramid import find_pyramids
from onnx_import.quantisers import take_quantisers
from onnx_import.reductions import REDUCTIONS, is_bare_sum, reduction_layer
from onnx_import.windows import pool_layer, unpool_layer

_STANDARD = {
    "MaxUnpool": unpool_layer,
    "RoiAlign": roi_align_layer,
    "MaxRoiPool": roi_pool_layer,
    **dict.fromkeys(REDUCTIONS, reduction_layer),
}


def find_layers(nodes: list[Node], fuses: bool, reserved: Iterable[Node] = ()) -> list[Layer]:
    """No layer takes in a neighbour that is `reserved`."""
    layers = find_pyramids(nodes) if fuses else []
    taken = {node for layer in layers for node in (layer.node, *layer.parts)}
    # Last first, since the last of a chain of reductions stands for all of them.
    for node in reversed(nodes):
        try:
            if node not in taken and (layer := _layer(node)):
                layers.append(layer)
                taken.update(layer.parts)
        except Unsupported as reason:
            layers.append(Layer(node, remark=str(reason)))
    layers.sort(key=lambda layer: layer.node.position)

    taken.update(reserved)
    found = []
    for layer in layers:
        if layer.op and fuses:
            layer = fused(layer, taken)
        if is_bare_sum(layer):
            continue
        taken.update(layer.parts)
        if layer.op:
            take_quantisers(layer)
        found.append(layer)
    return found


def _layer(node: Node) -> Layer | None:
    if pooling := pooling_of(node):
        return pool_layer(node, pooling)
    if not node.domain and node.op in _STANDARD:
        return _STANDARD[node.op](node)
    if is_mmcv_box_operator(node):
        return mmcv_layer(node)
    # PyTorch's exporter wraps what it cannot translate in one operator, ATen.
    name = f"{node.op} {attribute(node, 'operator', '') if node.op == 'ATen' else ''}"
    if re.search("pool|roi_?align", name, re.IGNORECASE):
        raise Unsupported(f"poolgen does not know what {name.split()[-1]} computes")
    return None
