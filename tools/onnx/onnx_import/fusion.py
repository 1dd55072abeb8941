"""--fuse: takes a pool's Pad and its elementwise neighbours into its problem.

A node is taken only if nothing outside the kernel reads its result, apart from the one node whose
result becomes y. Whatever else the taken nodes read becomes a number or a further operand.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from onnx_import.constants import number_of
from onnx_import.formulas import BOOL, axes_of, formula, is_elementwise, literal, used_inputs
from onnx_import.graph import Node, Value
from onnx_import.layer import FLOATS, TYPES, Layer, Unsupported
from onnx_import.padding import with_pad
from onnx_import.problems import refusal

# No more than these fit in an expression.
_MOST_NODES = 32
_MOST_CHARACTERS = 4096


def fused(layer: Layer, taken: set[Node]) -> Layer:
    """The largest layer that is a valid problem, without any of the nodes in `taken`."""
    is_plain_window = layer.op in ("max", "min", "avg", "lp") and "indices" not in layer.keys
    if not is_plain_window or "in_scale" in layer.keys or refusal(layer.problem):
        return layer
    layer = _padded(layer, taken)
    if layer.operands["x"].shape is None or layer.operands["y"].shape is None:
        return layer
    return _Neighbours(layer, taken).largest_layer()


def _padded(layer: Layer, taken: set[Node]) -> Layer:
    x = layer.operands["x"]
    pad = x.source("Pad")
    if not pad or pad in taken or pad.graph is not layer.node.graph:
        return layer
    try:
        if not x.is_private_to(layer.node, *layer.parts):
            raise Unsupported("something else reads its result")
        padded = with_pad(layer, pad)
        if reason := refusal(padded.problem):
            raise Unsupported(reason)
    except Unsupported as reason:
        return replace(layer, remark=f"{pad.describe()} stays outside, as {reason}")
    return padded


class _Neighbours:
    def __init__(self, layer: Layer, taken: set[Node]) -> None:
        self._layer = layer
        self._taken = taken
        self._x, self._y = layer.operands["x"], layer.operands["y"]
        self._core = [layer.node, *layer.parts]
        omitted = layer.omitted_axes.get("y", [])
        self._y_axes = "".join(a for i, a in enumerate(layer.layout) if i not in omitted)
        self._post_sees_x = self._x.shape == self._y.shape

    def largest_layer(self) -> Layer:
        for result, post in self._posts():
            x_readers = [*self._core, *(post if self._post_sees_x else [])]
            pre = self._before([self._x], x_readers, self._x)
            for count in range(len(pre), -1, -1):
                try:
                    layer = self._joined(pre[:count], post, result)
                except Unsupported:
                    continue
                if not refusal(layer.problem):
                    return layer
        return self._layer

    def _can_take(self, node: Node, like: Value) -> bool:
        if node in self._taken or node in self._core or node.graph is not self._layer.node.graph:
            return False
        return is_elementwise(node, like.shape or [], self._layer.keys["dtype"] == "f64")

    def _posts(self) -> Iterator[tuple[Value, list[Node]]]:
        """Each value that could be the kernel's y, last first, with the nodes that lead to it."""
        after: list[Node] = []
        values = [self._y]
        for value in values:
            for node in value.readers:
                if node not in after and len(after) < _MOST_NODES and self._can_take(node, self._y):
                    after.append(node)
                    values.append(node.outputs[0] or Value())
        after.sort(key=lambda node: node.position, reverse=True)
        for last in after:
            nodes = [last]
            for node in after:
                if node not in nodes and any(node.outputs[0] in other.inputs for other in nodes):
                    nodes.append(node)
            inner = [self._y, *(node.outputs[0] or Value() for node in nodes[1:])]
            if all(value.is_private_to(*nodes) for value in inner):
                result = last.outputs[0] or Value()
                inputs = [value for node in nodes for value in node.inputs if value]
                yield result, nodes + self._before(inputs, nodes, self._y)
                yield result, nodes
        yield self._y, []

    def _before(self, values: list[Value], readers: list[Node], like: Value) -> list[Node]:
        """The nodes that compute `values` for these readers alone. Each follows its readers."""
        nodes: list[Node] = []
        pending = list(values)
        while pending and len(nodes) < _MOST_NODES:
            value = pending.pop(0)
            node = value.producer
            if not node or node in nodes or node in readers or number_of(value) is not None:
                continue
            if value.is_private_to(*readers, *nodes) and self._can_take(node, like):
                nodes.append(node)
                pending += filter(None, node.inputs)
        return nodes

    def _joined(self, pre: list[Node], post: list[Node], result: Value) -> Layer:
        plain = self._layer
        source = self._source(pre)
        layer = replace(
            plain,
            keys=dict(plain.keys),
            operands={"x": source},
            omitted_axes=dict(plain.omitted_axes),
            parts=[*plain.parts, *pre, *post],
        )
        known = {self._y: "y"} | ({self._x: "x"} if self._post_sees_x else {})
        texts = {
            "pre": _Expression(layer, "pre", plain.layout, pre, {source: "x"}).of(self._x),
            "post": _Expression(layer, "post", self._y_axes, post, known).of(result),
        }
        layer.keys |= {key: f"{{{text}}}" for key, text in texts.items() if text not in ("x", "y")}
        layer.keys["dtype"], out_dtype = (TYPES.get(v.element, "u8") for v in (source, result))
        if out_dtype != layer.keys["dtype"]:
            layer.keys["out_dtype"] = out_dtype
        layer.operands["y"] = result
        return layer

    def _source(self, pre: list[Node]) -> Value:
        """The tensor that becomes the kernel's x: one of full size, and a float if there is one."""
        made = {node.outputs[0] for node in pre}
        read = [value for node in pre for value in node.inputs if value] or [self._x]
        whole = [v for v in read if v not in made and v.shape == self._x.shape]
        whole = [v for v in whole if v.element in (BOOL, *TYPES) and number_of(v) is None]
        # The type of x also sets that of the arithmetic, and what a pad's value means.
        if self._layer.keys["dtype"] == "f64" or self._layer.keys.get("pad_value", 0) != 0:
            whole = [value for value in whole if value.element == self._x.element]
        if not whole:
            raise Unsupported("no input has the pool's shape")
        return max(whole, key=lambda value: value.element in FLOATS)


class _Expression:
    """Writes `pre` or `post`, and adds the operands that it needs to the layer."""

    def __init__(
        self, layer: Layer, key: str, axes: str, nodes: list[Node], known: dict[Value, str]
    ) -> None:
        self._layer = layer
        self._key = key
        self._axes = axes
        self._nodes = nodes
        self._known = known
        self._operands: dict[tuple[Value, str], str] = {}

    def of(self, value: Value) -> str:
        if value not in self._known and (node := value.producer):
            text = formula(node, {index: self._input(node, index) for index in used_inputs(node)})
            if len(text) > _MOST_CHARACTERS:
                raise Unsupported("the expression is too long")
            self._known[value] = text
        return self._known[value]

    def _input(self, node: Node, index: int) -> str:
        value = node.input(index) or Value()
        if value in self._known or value.producer in self._nodes:
            return self.of(value)
        if (number := number_of(value)) is not None and math.isfinite(number):
            return literal(number)
        axes = axes_of(node, index, (node.outputs[0] or Value()).shape or []) or []
        letters = ",".join(self._axes[axis] for axis in axes if axis is not None)
        name = self._operands.setdefault((value, letters), f"{self._key}{len(self._operands) + 1}")
        self._layer.operands[name] = value
        self._layer.omitted_axes[name] = [i for i, axis in enumerate(axes) if axis is None]
        return f"{name}[{letters}]"
