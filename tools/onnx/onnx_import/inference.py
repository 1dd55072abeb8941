"""The types and shapes of one node's outputs, and the values of those that describe shapes."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import onnx

from onnx_import.graph import FIRST_SYMBOL, Array, Node, Shape, Symbols, Value
from onnx_import.mmcv import is_mmcv_box_operator, mmcv_output
from onnx_import.model import MAX_CONSTANT_ELEMENTS
from onnx_import.operators import STAND_INS, WINDOW_ATTRIBUTES, Pooling, pads_of, pooling_of

# These only move elements about, so their data may hold symbols.
_MOVES = {"Concat", "Gather", "Identity", "Reshape", "Slice", "Split", "Squeeze", "Unsqueeze"}
_COMPUTES = {
    *("Abs", "Add", "And", "Cast", "CastLike", "Ceil", "Clip", "Constant", "ConstantOfShape"),
    *("Div", "Equal", "Expand", "Floor", "Greater", "Less", "Max", "Min", "Mod", "Mul", "Neg"),
    *("Not", "Or", "Pow", "Range", "Reciprocal", "ReduceMax", "ReduceMin", "ReduceProd", "Round"),
    *("Sqrt", "Sub", "Tile", "Transpose", "Where"),
}
# The input that gives each of these its output's shape.
_SHAPE_INPUTS = {"ConstantOfShape": 0, "Expand": 1, "Reshape": 1, "Resize": 3}
_MOST_AXES = 64


def infer(node: Node, count: int, symbols: Symbols) -> list[Value]:
    try:
        if pooling := pooling_of(node):
            return _pooled(node, pooling, symbols)
        if is_mmcv_box_operator(node):
            return [mmcv_output(node, symbols)]
        node = _standard(node)
        outputs = _by_schema(node, count, symbols)
        if not node.domain:
            _follow_shapes(node, outputs, symbols)
            if outputs[0].shape is None and (rank := _rank(node)) is not None:
                outputs[0].shape = [symbols.fresh() for _ in range(rank)]
    # ONNX raises many types, and any of them only means that these outputs stay unknown.
    except Exception as error:
        earlier = next((v.doubt for v in node.inputs if v and v.doubt and v.shape is None), "")
        cause = str(error).strip().partition("\n")[0][:200]
        doubt = earlier or f"shape inference stops at {node.describe()}: {cause}"
        return [Value(doubt=doubt) for _ in range(count)]
    for value in outputs:
        if value.shape is None and not any(v.doubt for v in node.inputs if v):
            value.doubt = f"shape inference stops at {node.describe()}"
    return outputs


def _standard(node: Node) -> Node:
    """An operator with the same outputs that ONNX can infer."""
    if (node.domain, node.op) == ("", "Reshape") and "shape" in node.attributes:
        shape = np.array(node.get("shape"), np.int64)
        given = Value(onnx.TensorProto.INT64, [len(shape)], data=shape)
        return replace(node, opset=5, inputs=[node.input(0), given])
    if node.op == "STFT":  # whose inference forgets this default
        default = {"onesided": onnx.helper.make_attribute("onesided", 1)}
        return replace(node, attributes=default | node.attributes)
    if node.domain != "com.microsoft" or node.op not in STAND_INS:
        return node
    op, inputs = STAND_INS[node.op]
    return replace(node, domain="", op=op, opset=21, inputs=node.inputs[inputs])


def _schema(node: Node) -> onnx.defs.OpSchema:
    """The first versions of many operators have no inference, so a later one's is used."""
    newest = onnx.defs.onnx_opset_version()
    for version in range(min(node.opset, newest), newest + 1):
        if onnx.defs.has(node.op, version, node.domain):
            schema = onnx.defs.get_schema(node.op, version, node.domain)
            if schema.deprecated:
                return onnx.defs.get_schema(node.op, schema.since_version - 1, node.domain)
            if schema.has_type_and_shape_inference_function:
                return schema
    raise LookupError("ONNX does not define its outputs")


def _proto(node: Node, schema: onnx.defs.OpSchema, count: int) -> onnx.NodeProto:
    inputs = [f"in{i}" if value else "" for i, value in enumerate(node.inputs)]
    outputs = [f"out{i}" for i in range(count)]
    proto = onnx.helper.make_node(node.op, inputs, outputs, domain=node.domain)
    for name in node.attributes.keys() & schema.attributes.keys():
        proto.attribute.append(node.attributes[name])
        proto.attribute[-1].name = name
    return proto


def _by_schema(node: Node, count: int, symbols: Symbols) -> list[Value]:
    schema = _schema(node)
    proto = _proto(node, schema, count)
    inputs = {name: value for name, value in zip(proto.input, node.inputs, strict=True) if value}
    types = onnx.shape_inference.infer_node_outputs(
        schema,
        proto,
        {name: symbols.type_of(value) for name, value in inputs.items()},
        {
            name: onnx.numpy_helper.from_array(value.constant)
            for name, value in inputs.items()
            if value.constant is not None
        },
        opset_imports=[onnx.helper.make_opsetid(node.domain, node.opset)],
    )
    return [symbols.value_of(types.get(name, onnx.TypeProto())) for name in proto.output]


def _pooled(node: Node, pooling: Pooling, symbols: Symbols) -> list[Value]:
    """Runtimes size a ceiling as opset 22 does, whatever the model's opset."""
    x = node.input(0) or Value()
    shape = x.shape
    if shape is None and "kernel_shape" in node.attributes:
        shape = [symbols.fresh() for _ in range(2 + len(node.get("kernel_shape")))]
    if shape is None:
        return [Value(x.element)]
    if pooling.is_channels_last:
        shape = [shape[0], shape[-1], *shape[1:-1]]
    if pooling.is_global:
        shape = shape[:2] + [1] * (len(shape) - 2)
    else:
        if min(node.get("strides", [1])) < 1:
            raise ValueError("a stride is below 1")
        window = {k: a for k, a in node.attributes.items() if k in WINDOW_ATTRIBUTES}
        if node.get("auto_pad", "").startswith("SAME"):
            window.pop("ceil_mode", None)
        if node.get("auto_pad", "") not in ("", "NOTSET"):
            window.pop("pads", None)
        inputs: list[Value | None] = [Value(onnx.TensorProto.FLOAT, shape)]
        stand_in = replace(
            node, domain="", op="MaxPool", opset=22, attributes=window, inputs=inputs
        )
        before, shape = shape, _by_schema(stand_in, 1, symbols)[0].shape or []
        for axis in range(2, len(shape)):
            if before[axis] < 0 and (growth := _growth(stand_in, axis - 2)) is not None:
                shape[axis] = symbols.plus(before[axis], growth)
    if pooling.is_channels_last:
        shape = [shape[0], *shape[2:], shape[1]]
    return [Value(x.element, shape), Value(onnx.TensorProto.INT64, shape)]


def _growth(pool: Node, axis: int) -> int | None:
    """How much longer than its input a pool's output is, where that is the same for every input."""
    kernel = pool.get("kernel_shape")
    ones = [1] * len(kernel)
    if pool.get("strides", ones)[axis] != 1:
        return None
    if pool.get("auto_pad", "").startswith("SAME"):
        return 0
    pads = pool.get("pads", [])[axis :: len(kernel)]
    return int(sum(pads) - (kernel[axis] - 1) * pool.get("dilations", ones)[axis])


def _rank(node: Node) -> int | None:
    """ONNX gives no shape at all if an input that it needs is known only at run time. The length of
    that input still tells the rank."""
    x = (node.input(0) or Value()).shape
    listed = (node.input(_SHAPE_INPUTS.get(node.op, 1)) or Value()).shape
    length = listed[0] if listed and len(listed) == 1 and 0 <= listed[0] <= _MOST_AXES else None
    if node.op in ("ConstantOfShape", "Reshape"):
        return length
    if x is not None and node.op in ("MaxUnpool", "Pad", "Resize", "Slice", "Tile", "Upsample"):
        return len(x)
    if x is None or length is None:
        return None
    ranks = {
        "Expand": max(len(x), length),
        "Squeeze": len(x) - length,
        "Unsqueeze": len(x) + length,
    }
    return ranks.get(node.op)


def _follow_shapes(node: Node, outputs: list[Value], symbols: Symbols) -> None:
    """Exporters compute shapes, pads and scales with ordinary nodes, which are evaluated here."""
    x, y = node.input(0) or Value(), outputs[0]
    target = node.input(_SHAPE_INPUTS.get(node.op, len(node.inputs)))
    if node.op == "Shape" and x.shape is not None:
        extents = x.shape[node.get("start", 0) : node.get("end")]
        y.shape = [len(extents)]
        _hold(y, np.array(extents, np.int64), may_have_symbols=True)
    elif target and target.data is not None and not y.is_fixed and "axes" not in node.attributes:
        y.shape = _shaped(node, x.shape, target.data.tolist(), symbols) or y.shape
    elif node.op == "MaxUnpool" and (sizes := node.input(2)) and sizes.data is not None:
        y.shape = sizes.data.tolist()
    elif node.op == "Pad" and x.shape and (pads := pads_of(node, len(x.shape))):
        y.shape = [symbols.plus(n, sum(ends)) for n, ends in zip(x.shape, pads, strict=True)]
    elif node.op == "Cast" and x.has_symbols and y.element == x.element:
        y.data, y.has_symbols = x.data, True
    elif _can_evaluate(node, outputs):
        has_symbols = any(value.has_symbols for value in node.inputs if value)
        for value, data in zip(outputs, _evaluate(node, len(outputs)), strict=False):
            _hold(value, np.asarray(data), has_symbols)


def _hold(value: Value, data: Array, may_have_symbols: bool) -> None:
    value.data = data
    value.has_symbols = may_have_symbols and bool((data < FIRST_SYMBOL).any())


def _shaped(node: Node, source: Shape | None, wanted: Shape, symbols: Symbols) -> Shape | None:
    """The output of a node that is given its shape, where part of that is symbolic."""
    if node.op == "Expand":
        if source is None:
            return None
        rank = max(len(source), len(wanted))
        pairs = zip(*([1] * (rank - len(s)) + s for s in (source, wanted)), strict=True)
        return [n if m in (1, n) else m if n == 1 or m > 1 else symbols.fresh() for m, n in pairs]
    if node.op != "Reshape":
        return wanted if node.get("keep_aspect_ratio_policy", "stretch") == "stretch" else None
    if not node.get("allowzero"):
        wanted = [n or (source[i] if source else symbols.fresh()) for i, n in enumerate(wanted)]
    return [_remainder(source, wanted, symbols) if n == -1 else n for n in wanted]


def _remainder(source: Shape | None, wanted: Shape, symbols: Symbols) -> int:
    """What a -1 stands for, which is known if all but one factor cancel."""
    if source:
        left = Counter(n for n in source if n < 0)
        left.subtract(n for n in wanted if n < -1)
        size, used = math.prod(n for n in source if n >= 0), math.prod(n for n in wanted if n > 0)
        match [(symbol, power) for symbol, power in left.items() if power]:
            case []:
                return size // used
            case [(symbol, 1)] if size == used:
                return symbol
    return symbols.fresh()


def _can_evaluate(node: Node, outputs: list[Value]) -> bool:
    inputs = [value for value in node.inputs if value]
    moved = len(inputs) if node.op == "Concat" else int(node.op in _MOVES)
    # A long list of floats is a weight, and not worth the time.
    limit = MAX_CONSTANT_ELEMENTS if outputs[0].element == onnx.TensorProto.INT64 else 10
    return (
        (node.op in _MOVES or node.op in _COMPUTES)
        and all(value.data is not None for value in inputs)
        and not any(value.has_symbols for value in inputs[moved:])
        and all(value.is_fixed and math.prod(value.shape or []) <= limit for value in outputs)
    )


def _evaluate(node: Node, count: int) -> list[Array]:
    from onnx.reference import ReferenceEvaluator  # slow to load, and many models never need it

    proto = _proto(node, _schema(node), count)
    feeds = {n: value.data for n, value in zip(proto.input, node.inputs, strict=True) if value}
    results = [onnx.helper.make_empty_tensor_value_info(name) for name in proto.output]
    graph = onnx.helper.make_graph([proto], "node", [], results)
    try:
        with np.errstate(all="raise"):
            return list(ReferenceEvaluator(graph, opsets={"": node.opset}).run(None, feeds))
    except Exception:  # the shapes still hold
        return []
