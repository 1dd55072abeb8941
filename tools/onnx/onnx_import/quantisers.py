"""Scales and zero points, and the quantising nodes on either side of a layer."""

from dataclasses import replace

from onnx_import.graph import Node
from onnx_import.layer import FLOATS, TYPES, Keys, Layer, Unsupported
from onnx_import.problems import refusal


def quantisation(side: str, node: Node, index: int) -> Keys:
    """From the node's input `index`, a scale, and the zero point that may follow it."""
    keys: Keys = {f"{side}_zero": 0}
    for key, value in (("scale", node.input(index)), ("zero", node.input(index + 1))):
        if value is None and key == "zero":
            continue
        if value is None or value.constant is None or len(set(value.constant.flat)) != 1:
            raise Unsupported("its scales and zero points are not single constants in the model")
        number = value.constant.flat[0]
        keys[f"{side}_{key}"] = float(number) if key == "scale" else int(number)
    return keys


def take_quantisers(layer: Layer) -> None:
    """Takes in a DequantizeLinear before the layer and a QuantizeLinear after it."""
    x, y = layer.operands["x"], layer.operands["y"]
    if layer.op not in ("max", "min", "avg", "roi_align") or y.element not in FLOATS:
        return
    if not x.producer or x.producer.op != "DequantizeLinear" or layer.levels:
        return
    if y.is_result or {reader.op for reader in y.readers} != {"QuantizeLinear"}:
        return
    codes, results = x.producer.input(0), [reader.output(0) for reader in y.readers]
    try:
        types = {TYPES.get(value.element) if value else None for value in (codes, *results)}
        if not codes or not results[0] or types not in ({"u8"}, {"i8"}):
            raise Unsupported("its codes are not u8 on both sides, or i8 on both")
        if layer.keys.get("pad_value", 0) != 0:
            raise Unsupported("it is padded with a value that may have no code")
        if any(reader.graph is not layer.node.graph for reader in y.readers):
            raise Unsupported("its result is quantised in another graph")
        first, *others = (quantisation("out", reader, 1) for reader in y.readers)
        if any(other != first for other in others):
            raise Unsupported("its result is quantised in several ways")
        keys = {k: v for k, v in layer.keys.items() if k not in ("pad_value", "out_dtype")}
        keys |= {"dtype": types.pop()} | quantisation("in", x.producer, 1) | first
        if fault := refusal(replace(layer, keys=keys).problem):
            raise Unsupported(fault)
    except Unsupported as reason:
        layer.remark = f"taken as {layer.keys['dtype']} and not as quantised, as {reason}"
        return
    layer.keys = keys
    layer.operands |= {"x": codes, "y": results[0]}
    layer.parts += [x.producer, *y.readers]
