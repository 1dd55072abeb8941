"""The layers of ONNX's pooling operators, and of MaxUnpool."""

import math

from onnx_import.graph import Node
from onnx_import.layer import (
    CHANNELS_LAST,
    Keys,
    Layer,
    Unsupported,
    attribute,
    choice,
    input_shape,
    new_layer,
    open_sizes,
    sizes,
)
from onnx_import.operators import Pooling
from onnx_import.quantisers import quantisation


def pool_layer(node: Node, pooling: Pooling) -> Layer:
    keys: Keys = {"kernel": "global"} if pooling.is_global else _window(node)
    if pooling.is_channels_last:
        keys["layout"] = CHANNELS_LAST[len(input_shape(node))]
    if pooling.kind == "lp":
        keys |= {"p": attribute(node, "p", 2.0), "lp_abs": "true", "lp_scale": "sum"}
    elif pooling.kind == "avg":
        keys["divisor"] = "padded" if attribute(node, "count_include_pad", 0) else "valid"
    elif any(node.outputs[1:]):
        order = "column" if attribute(node, "storage_order", 0) else "row"
        keys |= {"indices": "i64", "index_scope": "tensor", "index_order": order}
    if node.op.startswith("QLinear"):
        keys |= quantisation("in", node, 1) | quantisation("out", node, 3)
        keys["quant_round"] = "even" if pooling.is_global else "even_stored"
    layer = new_layer(node, pooling.kind, keys)
    if indices := node.output(1):
        layer.operands["indices"] = indices
    if not pooling.is_global and min(keys["kernel"] + keys["stride"] + keys["dilation"]) >= 1:
        shape = input_shape(node)
        extents = shape[1:-1] if pooling.is_channels_last else shape[2:]
        if "same" in keys:
            _check_same(layer, extents)
        else:
            _follow_overhang(layer, extents)
        if keys.get("divisor") == "padded" and node.opset >= 19 and not _has_equal_pads(keys):
            layer.discrepancy = "some releases of ONNX Runtime miscount unequal pads"
    return layer


def unpool_layer(node: Node) -> Layer:
    keys: Keys = {"indices": "i64", "index_scope": "tensor"}
    if not (given := node.input(2)):
        keys |= _window(node)
    elif given.data is None:
        keys["output"] = "?"
    else:
        keys["output"] = open_sizes(given.data.ravel().tolist()[2:])
    layer = new_layer(node, "unpool", keys)
    if indices := node.input(1):
        layer.operands["indices"] = indices
    return layer


def _window(node: Node) -> Keys:
    rank = len(input_shape(node)) - 2
    pads = sizes(node, "pads", 2 * rank, 0)
    rounding = {"rounding": "ceil"} if attribute(node, "ceil_mode", 0) else {}
    padding: dict[str, Keys] = {
        "NOTSET": {"pad": pads[:rank], "pad_end": pads[rank:], **rounding},
        "VALID": {"pad": [0] * rank, "pad_end": [0] * rank, **rounding},
        "SAME_UPPER": {"same": "upper"},
        "SAME_LOWER": {"same": "lower"},
    }
    return {
        "kernel": sizes(node, "kernel_shape", rank),
        "stride": sizes(node, "strides", rank, 1),
        "dilation": sizes(node, "dilations", rank, 1),
        **choice(node, "auto_pad", "NOTSET", padding),
    }


def _check_same(layer: Layer, extents: list[int]) -> None:
    """Where the windows leave elements over, SAME's total padding is negative. poolgen takes that
    as none. ONNX Runtime 1.24 moves the windows along by half of it, and later releases refuse."""
    keys = layer.keys
    least_that_moves = 2 if keys["same"] == "upper" else 3
    for n, kernel, stride in zip(extents, keys["kernel"], keys["stride"], strict=True):
        left_over = ((n - 1) % stride + 1 if n >= 0 else stride) - kernel
        if left_over >= least_that_moves:
            raise Unsupported(
                f"with a stride of {stride} and a window of {kernel}, its SAME padding "
                f"{'is' if n >= 0 else 'can be'} negative, and runtimes disagree on where the "
                "windows then lie; give the node explicit pads"
            )
    if any(k > 1 and d > 1 for k, d in zip(keys["kernel"], keys["dilation"], strict=True)):
        layer.discrepancy = "ONNX Runtime leaves the dilation out of SAME padding"
        layer.remark = f"the problem follows the ONNX standard, whereas {layer.discrepancy}"


def _follow_overhang(layer: Layer, extents: list[int]) -> None:
    """Follows ONNX Runtime where a window reaches past the end of the padding."""
    keys, node = layer.keys, layer.node
    taps = math.prod(keys["kernel"])
    has_ceiling = "rounding" in keys
    overhangs = is_clipped = False
    for axis, n in enumerate(extents):
        stride, dilation = keys["stride"][axis], keys["dilation"][axis]
        padded = n + keys["pad"][axis] + keys["pad_end"][axis]
        room = padded - (keys["kernel"][axis] - 1) * dilation - 1
        if has_ceiling:
            overhangs |= stride > 1 if n < 0 else room % stride != 0
        elif n > 0 and -stride < room < 0:
            # Its division rounds towards zero, so one window is left where the standard has none.
            keys["kernel"][axis] = (padded - 1) // dilation + 1
            overhangs = is_clipped = True
    if keys.get("divisor") != "padded":
        return
    if overhangs and (node.op.startswith("QLinear") or (is_clipped and node.opset < 19)):
        keys["divisor"] = taps
    elif overhangs and node.opset < 19:
        layer.discrepancy = "some releases of ONNX Runtime count the taps past its padding"


def _has_equal_pads(keys: Keys) -> bool:
    if "same" not in keys:
        return len({*keys["pad"], *keys["pad_end"]}) == 1
    return {*keys["stride"]} == {1} and len({*keys["kernel"]}) == keys["kernel"][0] % 2 == 1
