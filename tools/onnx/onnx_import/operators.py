"""Tables of the operators that the importer knows beyond what ONNX's schemas say."""

from dataclasses import dataclass

from onnx_import.graph import Node

WINDOW_ATTRIBUTES = {"auto_pad", "ceil_mode", "dilations", "kernel_shape", "pads", "strides"}

# For ONNX Runtime's own operators: a standard one with the same output, and the inputs to give it.
STAND_INS = {
    "BiasGelu": ("Identity", slice(1)),
    "DequantizeLinear": ("DequantizeLinear", slice(None)),
    "FastGelu": ("Identity", slice(1)),
    "FusedConv": ("Conv", slice(2)),
    "Gelu": ("Identity", slice(1)),
    "QLinearAdd": ("Add", slice(0, 4, 3)),
    "QLinearConcat": ("Concat", slice(2, None, 3)),
    "QLinearLeakyRelu": ("Identity", slice(1)),
    "QLinearMul": ("Mul", slice(0, 4, 3)),
    "QLinearSigmoid": ("Identity", slice(1)),
    "QLinearSoftmax": ("Identity", slice(1)),
    "QuantizeLinear": ("QuantizeLinear", slice(None)),
    "QuickGelu": ("Identity", slice(1)),
}

_KINDS = {"MaxPool": "max", "AveragePool": "avg", "LpPool": "lp"}
_NHWC_DOMAIN = "com.ms.internal.nhwc"
_ORT_POOLS = {"NhwcMaxPool", "QLinearAveragePool", "QLinearGlobalAveragePool"}


@dataclass(frozen=True)
class Pooling:
    kind: str  # the problem line's operator
    is_global: bool
    is_channels_last: bool


def pooling_of(node: Node) -> Pooling | None:
    """None unless the node is a maximum, an average or a norm over windows or whole planes."""
    op = node.op
    if node.domain in ("com.microsoft", _NHWC_DOMAIN) and op in _ORT_POOLS:
        op = op.removeprefix("Nhwc").removeprefix("QLinear")
    elif node.domain not in ("", _NHWC_DOMAIN):
        return None
    kind = _KINDS.get(op.removeprefix("Global"))
    if kind is None:
        return None
    is_channels_last = node.domain == _NHWC_DOMAIN or node.op.startswith("Nhwc")
    is_channels_last |= "channels_last" in node.attributes and node.attributes["channels_last"].i
    return Pooling(kind, op.startswith("Global"), bool(is_channels_last))


def pads_of(pad: Node, rank: int) -> list[tuple[int, int]] | None:
    """What a Pad adds before and after each axis, if the model holds that as a constant."""
    lists = [pad.get("pads", pad.get("paddings")), list(range(rank))]
    for place, given in enumerate((pad.input(1), pad.input(3))):
        if given:
            lists[place] = None if given.constant is None else given.constant.ravel().tolist()
    if not all(isinstance(items, list) and {*map(type, items)} == {int} for items in lists):
        return None
    sizes, axes = lists
    if len(sizes) != 2 * len(axes) or not all(-rank <= axis < rank for axis in axes):
        return None
    ends = {axis % rank: (sizes[i], sizes[len(axes) + i]) for i, axis in enumerate(axes)}
    return [ends.get(axis, (0, 0)) for axis in range(rank)]
