"""Turns pooling nodes into problem lines. The command's parser then judges each line."""

import re
from dataclasses import dataclass
from typing import Any, TypeVar

import onnx

from onnx_import.graph import Node, Shape, Value
from onnx_import.operators import Pooling, pooling_of

_TYPES = {
    onnx.TensorProto.FLOAT: "f32",
    onnx.TensorProto.FLOAT16: "f16",
    onnx.TensorProto.BFLOAT16: "bf16",
    onnx.TensorProto.DOUBLE: "f64",
    onnx.TensorProto.UINT8: "u8",
    onnx.TensorProto.INT8: "i8",
}
_CHANNELS_LAST = {3: "nwc", 4: "nhwc", 5: "ndhwc"}

Keys = dict[str, Any]
T = TypeVar("T")


class Unsupported(Exception):
    """Why a node cannot be taken."""


@dataclass
class Layer:
    node: Node
    problem: str = ""
    boxes: int | None = None
    remark: str = ""


def find_layers(nodes: list[Node]) -> list[Layer]:
    layers = []
    for node in nodes:
        try:
            if found := _operator(node):
                layers.append(_layer(node, *found))
        except Unsupported as reason:
            layers.append(Layer(node, remark=str(reason)))
    return layers


def _operator(node: Node) -> tuple[str, Keys] | None:
    if pooling := pooling_of(node):
        return pooling.kind, _pool(node, pooling)
    match node.domain, node.op:
        case "", "ReduceMean" | "ReduceMax":
            keys = _reduction(node)
            return ("max" if node.op == "ReduceMax" else "avg", keys) if keys else None
        case "", "MaxUnpool":
            return "unpool", _unpool(node)
        case "", "RoiAlign":
            return "roi_align", _roi_align(node)
        case "", "MaxRoiPool":
            output = _sizes(node, "pooled_shape", 2)
            return "roi_pool", {"output": output, "scale": _get(node, "spatial_scale", 1.0)}
    # PyTorch's exporter wraps what it cannot translate in one operator, ATen.
    name = f"{node.op} {_get(node, 'operator', '') if node.op == 'ATen' else ''}"
    if re.search("pool|roi_?align", name, re.IGNORECASE):
        raise Unsupported(f"poolgen does not know what {name.split()[-1]} computes")
    return None


def _layer(node: Node, op: str, keys: Keys) -> Layer:
    x = node.input(0) or Value()
    if not x.element:
        raise Unsupported(f"its input's type is unknown; {x.doubt or 'the model does not give it'}")
    if x.element not in _TYPES:
        known = x.element in onnx.TensorProto.DataType.values()
        name = onnx.TensorProto.DataType.Name(x.element).lower() if known else x.element
        raise Unsupported(f"its input's type, {name}, is not one of {', '.join(_TYPES.values())}")
    keys = {"shape": _shape(node), "dtype": _TYPES[x.element]} | keys
    layer = Layer(node)
    if not x.is_fixed and x.doubt:
        layer.remark = f"some extents are left to run time, as {x.doubt}"
    if op in ("max", "avg", "roi_align"):
        try:
            keys |= _between_quantisers(node)
        except Unsupported as reason:
            layer.remark = f"taken as {keys['dtype']} and not as quantised, as {reason}"
    if op.startswith("roi") and (rois := node.input(1)) and rois.shape and rois.shape[0] > 0:
        layer.boxes = rois.shape[0]
    layer.problem = " ".join([op, *(f"{key}={_spelling(value)}" for key, value in keys.items())])
    return layer


def _spelling(value: Any) -> str:
    return "x".join(map(str, value)) if isinstance(value, list) else str(value)


def _shape(node: Node) -> list[int | str]:
    x = node.input(0) or Value()
    shape: Shape | None = x.shape
    if shape is None and "kernel_shape" in node.attributes:
        shape = [-1] * (2 + len(_sizes(node, "kernel_shape")))
    elif shape is None and "Roi" in node.op:
        shape = [-1] * 4
    if shape is None:
        raise Unsupported(f"its input's rank is unknown; {x.doubt or 'give it with --shape'}")
    if len(shape) not in _CHANNELS_LAST:
        raise Unsupported(f"its input has {len(shape)} axes, and poolgen takes 3 to 5")
    return [n if n >= 0 else "?" for n in shape]


def _get(node: Node, name: str, default: T) -> T:
    value: T = node.get(name, default)
    if not isinstance(value, (int, float) if isinstance(default, float) else type(default)):
        raise Unsupported(f"its attribute {name} has the wrong type")
    return value


def _sizes(
    node: Node, name: str, count: int | None = None, default: int | None = None
) -> list[int]:
    sizes: list[int] = _get(node, name, [])
    if not sizes and count and default is not None:
        return [default] * count
    if not sizes or len(sizes) != (count or len(sizes)) or {type(n) for n in sizes} != {int}:
        raise Unsupported(f"its attribute {name} must list {count or 'some'} integers")
    return sizes


def _choice(node: Node, name: str, default: str, options: dict[str, Keys]) -> Keys:
    word = _get(node, name, default) or default
    if word not in options:
        raise Unsupported(f'its attribute {name} is "{word}", not one of {", ".join(options)}')
    return options[word]


def _window(node: Node) -> Keys:
    rank = len(_shape(node)) - 2
    pads = _sizes(node, "pads", 2 * rank, 0)
    rounding = {"rounding": "ceil"} if _get(node, "ceil_mode", 0) else {}
    padding: dict[str, Keys] = {
        "NOTSET": {"pad": pads[:rank], "pad_end": pads[rank:], **rounding},
        "VALID": rounding,
        "SAME_UPPER": {"same": "upper"},
        "SAME_LOWER": {"same": "lower"},
    }
    return {
        "kernel": _sizes(node, "kernel_shape", rank),
        "stride": _sizes(node, "strides", rank, 1),
        "dilation": _sizes(node, "dilations", rank, 1),
        **_choice(node, "auto_pad", "NOTSET", padding),
    }


def _pool(node: Node, pooling: Pooling) -> Keys:
    keys: Keys = {"kernel": "global"} if pooling.is_global else _window(node)
    if pooling.is_channels_last:
        keys["layout"] = _CHANNELS_LAST[len(_shape(node))]
    if pooling.kind == "lp":
        keys |= {"p": _get(node, "p", 2.0), "lp_abs": "true", "lp_scale": "sum"}
    elif pooling.kind == "avg":
        keys["divisor"] = "padded" if _get(node, "count_include_pad", 0) else "valid"
    elif any(node.outputs[1:]):
        order = "column" if _get(node, "storage_order", 0) else "row"
        keys |= {"indices": "i64", "index_scope": "tensor", "index_order": order}
    if node.op.startswith("QLinear"):
        keys |= _quantisation("in", node, 1) | _quantisation("out", node, 3)
        keys["quant_round"] = "even" if pooling.is_global else "even_stored"
    return keys


def _reduction(node: Node) -> Keys | None:
    """None for a reduction that has nothing to do with pooling."""
    x = node.input(0) or Value()
    if x.shape is not None and len(x.shape) not in _CHANNELS_LAST:
        return None
    rank = len(_shape(node))
    axes = _sizes(node, "axes") if node.get("axes") else []
    if given := node.input(1):
        if given.constant is None:
            raise Unsupported("its axes are not constants that the model holds")
        axes = given.constant.ravel().tolist()
    axes = sorted({axis + rank if axis < 0 else axis for axis in axes})
    if axes == list(range(2, rank)):
        return {"kernel": "global"}
    if axes == list(range(1, rank - 1)):
        return {"kernel": "global", "layout": _CHANNELS_LAST[rank]}
    if axes and axes[-1] >= 2:
        raise Unsupported(f"it reduces the axes {axes} of {rank}, not exactly the spatial ones")
    return None


def _unpool(node: Node) -> Keys:
    keys: Keys = {"indices": "i64", "index_scope": "tensor"}
    if not (given := node.input(2)):
        return keys | _window(node)
    sizes = [] if given.data is None else given.data.ravel().tolist()[2:]
    if not sizes or min(sizes) < 0:
        raise Unsupported("its output_shape is known only at run time")
    return keys | {"output": sizes}


def _roi_align(node: Node) -> Keys:
    modes: dict[str, Keys] = {"avg": {}, "max": {"roi_reduce": "max_corner"}}
    origins: dict[str, Keys] = {"half_pixel": {"aligned": "true"}, "output_half_pixel": {}}
    origin = "half_pixel" if node.opset >= 16 else "output_half_pixel"
    return {
        "output": [_get(node, "output_height", 1), _get(node, "output_width", 1)],
        "scale": _get(node, "spatial_scale", 1.0),
        "samples": max(0, _get(node, "sampling_ratio", 0)),
        **_choice(node, "mode", "avg", modes),
        **_choice(node, "coordinate_transformation_mode", origin, origins),
    }


def _quantisation(side: str, node: Node, index: int) -> Keys:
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


def _between_quantisers(node: Node) -> Keys:
    """The keys that take in a DequantizeLinear before the node and a QuantizeLinear after it."""
    x, y = node.input(0), next(iter(node.outputs), None)
    if not x or not x.producer or x.producer.op != "DequantizeLinear":
        return {}
    if not y or y.is_result or {reader.op for reader in y.readers} != {"QuantizeLinear"}:
        return {}
    ends = [x.producer.input(0), *(next(iter(reader.outputs), None) for reader in y.readers)]
    types = {_TYPES.get(value.element) if value else None for value in ends}
    if types not in ({"u8"}, {"i8"}):
        raise Unsupported("its codes are not u8 on both sides, or i8 on both")
    first, *others = (_quantisation("out", reader, 1) for reader in y.readers)
    if any(other != first for other in others):
        raise Unsupported("its result is quantised in several ways")
    return {"dtype": types.pop()} | _quantisation("in", x.producer, 1) | first
