"""Finds torchvision's MultiScaleRoIAlign in an exported graph, where it is spelled as

    levels = clip(floor(4 + log2(sqrt(area) / 224) + 1e-6), lowest, highest) - lowest
    y = zeros
    for each level:
        chosen = nonzero(levels == level)
        y = scatter(y, chosen, RoiAlign(maps[level], rois[chosen]))

Every step is checked, since the kernel has that formula built in. A graph that differs in any of
them keeps its separate RoiAlign nodes.
"""

import math
from dataclasses import dataclass, replace
from typing import TypeVar

import onnx

from onnx_import.boxes import roi_align_layer
from onnx_import.constants import number_of
from onnx_import.graph import Node, Value
from onnx_import.layer import Keys, Layer, Unsupported, open_sizes
from onnx_import.problems import refusal

_SCATTERS = ("ScatterElements", "ScatterND", "Scatter")
_RESHAPES = ("Reshape", "Squeeze", "Unsqueeze", "Flatten")
# The level before it is rounded down is _SLOPE * log(area) + _INTERCEPT.
_SLOPE = 0.5 / math.log(2)
_INTERCEPT = 4 - math.log2(224) + 1e-6

T = TypeVar("T")


@dataclass
class _Level:
    scatter: Node
    layer: Layer
    number: float
    levels: Value
    rois: Value


def find_pyramids(nodes: list[Node]) -> list[Layer]:
    layers = []
    for node in nodes:
        y = node.output(0)
        if node.op not in _SCATTERS or not y:
            continue
        if any(reader.op in _SCATTERS and reader.input(0) is y for reader in y.readers):
            continue
        try:
            layers.append(_pyramid(y))
        except Unsupported:
            continue
    return layers


def _need(found: T | None) -> T:
    if found is None or found is False:
        raise Unsupported("this is not the pattern")
    return found


def _pyramid(y: Value) -> Layer:
    found: list[_Level] = []
    start = y
    while scatter := start.source(*_SCATTERS):
        _need(not found or start.is_private_to(found[-1].scatter))
        found.append(_level(scatter))
        start = _need(scatter.input(0))
    found.sort(key=lambda level: level.number)
    first = _need(next(iter(found), None))
    _need(number_of(start) == 0 and [level.number for level in found] == list(range(len(found))))
    _need(all((level.levels, level.rois) == (first.levels, first.rois) for level in found))
    _need(all(level.layer.node.graph is _need(y.producer).graph for level in found))
    _need(first.rois.element == onnx.TensorProto.FLOAT)

    # Levels that share a scale, as on MobileNet, are there in the graph but never get a box.
    lowest, highest = _level_range(first.levels, first.rois)
    used = [level.layer for level in found[: highest - lowest + 1]]
    _need(len(used) == highest - lowest + 1)
    keys = _keys(used, lowest)
    maps = {f"x{i or ''}": layer.operands["x"] for i, layer in enumerate(used)}
    rows = (first.rois.shape or [-1])[0]
    pyramid = replace(
        first.layer,
        keys=keys,
        operands=maps | {"rois": first.rois, "y": y},
        parts=[*(level.layer.node for level in found[1:]), *(level.scatter for level in found)],
        levels=first.levels,
        boxes=rows if rows > 0 else None,
    )
    _need(not refusal(pyramid.problem))
    return pyramid


def _keys(used: list[Layer], lowest: int) -> Keys:
    keys = dict(used[0].keys)
    if len(used) == 1:
        return keys
    for level, layer in enumerate(used, lowest):
        _need(layer.keys == keys | {"shape": layer.keys["shape"], "scale": 2.0**-level})
    # An extent that is open at one level is open at all of them.
    batch, channels, heights, widths = zip(*(layer.keys["shape"] for layer in used), strict=True)
    keys["shape"] = open_sizes(
        [-1 if "?" in n else n[0] for n in (batch, channels, heights, widths)]
    )
    keys["levels"] = len(used)
    for key, extents in ("level_heights", heights), ("level_widths", widths):
        if "?" not in extents:
            keys[key] = list(extents)
    return keys


def _level(scatter: Node) -> _Level:
    _need(scatter.get("axis", 0) == 0 and scatter.get("reduction", "none") == "none")
    pooled = _plain(scatter.input(2))
    node = _need(pooled.source("RoiAlign"))
    rois, chosen, columns = _selection(node.input(1))
    _need(columns == [1, 2, 3, 4] and _selection(node.input(2)) == (rois, chosen, [0]))

    index = _plain(scatter.input(1))
    if scatter.op != "ScatterND":
        index = _plain(_need(index.source("Expand")).input(0))
    _need((index.shape or [])[1:] == [1] * (1 if scatter.op == "ScatterND" else 3))
    _need(chosen is not None and _test(index) == chosen)
    levels, number = _need(chosen)
    return _Level(scatter, roi_align_layer(node), number, levels, rois)


def _plain(value: Value | None) -> Value:
    """Looks through the nodes that change nothing."""
    value = _need(value)
    while (node := value.source("Cast", "Concat", "Identity", "Split")) and (x := node.input(0)):
        joins = node.op == "Concat" and len(node.inputs) > 1
        if joins or len(node.outputs) > 1 or x.element != value.element:
            break
        value = x
    return value


def _test(index: Value | None) -> tuple[Value, float]:
    """`levels` and `number`, if this lists the boxes for which they are equal."""
    index = _plain(index)
    while node := index.source("Slice", "Transpose", *_RESHAPES):
        if node.op == "Slice":  # NonZero's result, transposed, has a single column
            _need(_columns(node) == [0] and ((node.input(0) or Value()).shape or [])[1:] == [1])
        index = _plain(node.input(0))
    equal = _need(_plain(_need(index.source("NonZero")).input(0)).source("Equal"))
    levels = _plain(equal.input(0))
    _need(len(levels.shape or []) == 1 and levels.element == onnx.TensorProto.INT64)
    return levels, _need(number_of(equal.input(1)))


def _selection(value: Value | None) -> tuple[Value, tuple[Value, float] | None, list[int]]:
    """The matrix that this value was cut from, the test that chose its rows, and its columns."""
    value = _plain(value)
    while (node := value.source("Cast", *_RESHAPES)) and len(value.shape or []) == 1:
        _need(node.op != "Cast" or value.element == onnx.TensorProto.INT64)
        value = _plain(node.input(0))
    node = _need(value.source("Gather", "Slice"))
    matrix, columns = _plain(node.input(0)), _columns(node)
    rows = matrix.source("Gather", "GatherND")
    if rows and rows.get("axis", 0) == 0:
        try:
            return _plain(rows.input(0)), _test(rows.input(1)), columns
        except Unsupported:  # some other choice of rows, such as the proposals that survived
            pass
    return matrix, None, columns


def _columns(node: Node) -> list[int]:
    given = [_need(_need(value).constant).ravel().tolist() for value in node.inputs[1:]]
    if node.op == "Gather":
        _need(node.get("axis") in (1, -1) and len(given) == 1)
        return list(given[0])
    _need(given[2:] in ([[1]], [[1], [1]]) and len(given[0]) == len(given[1]) == 1)
    return list(range(given[0][0], min(given[1][0], 5)))


def _level_range(levels: Value, rois: Value) -> tuple[int, int]:
    shift = 0.0
    if subtraction := levels.source("Sub"):
        levels, shift = _plain(subtraction.input(0)), _need(number_of(subtraction.input(1)))
    clip = _need(_plain(_need(levels.source("Cast")).input(0)).source("Clip"))
    lowest, highest = (_need(number_of(clip.input(index))) for index in (1, 2))
    _need(lowest == shift and -64 < lowest <= highest < 64 and lowest % 1 == highest % 1 == 0)
    floor = _need(_plain(clip.input(0)).source("Floor"))
    slope, intercept, area = _logarithm(floor.input(0))
    _need(abs(slope - _SLOPE) < 1e-7 and abs(intercept - _INTERCEPT) < 5e-7)

    # Both are joined image by image, and rois has the image's number in front.
    joined = _need(rois.source("Concat"))
    _need(joined.get("axis") in (1, -1) and len(joined.inputs) == 2)
    _need([_boxes_of(part) for part in _rows(area)] == _rows(joined.input(1)))
    return int(lowest), int(highest)


def _logarithm(value: Value | None) -> tuple[float, float, Value]:
    """a, b and v, if the value is a * log(v) + b."""
    node, x, number = _with_number(value, "Add", "Div", "Mul", "Log")
    if node.op == "Log":
        node, root, number = _with_number(x, "Div", "Mul")
        _need(number > 0)
        area = _need(_need(root.source("Sqrt")).input(0))
        return 0.5, math.log(number) * (-1 if node.op == "Div" else 1), area
    slope, intercept, area = _logarithm(x)
    if node.op == "Add":
        return slope, intercept + number, area
    _need(number != 0)
    factor = 1 / number if node.op == "Div" else number
    return slope * factor, intercept * factor, area


def _with_number(value: Value | None, *ops: str) -> tuple[Node, Value, float]:
    """The node that makes the value, the input that varies, and the other one, if there is one."""
    node = _need(_plain(value).source(*ops))
    if node.op == "Log":
        return node, _plain(node.input(0)), 0
    index = int(node.op != "Div" and number_of(node.input(1)) is None)
    return node, _plain(node.input(index)), _need(number_of(node.input(1 - index)))


def _rows(value: Value | None) -> list[Value]:
    value = _plain(value)
    joined = value.source("Concat")
    return list(map(_plain, joined.inputs)) if joined and joined.get("axis") == 0 else [value]


def _boxes_of(area: Value) -> Value:
    sides = [_need(_plain(side).source("Sub")) for side in _need(area.source("Mul")).inputs]
    corners = [_selection(corner) for side in sides for corner in side.inputs]
    _need([columns for _, _, columns in corners] in ([[2], [0], [3], [1]], [[3], [1], [2], [0]]))
    _need(len({matrix for matrix, _, _ in corners}) == 1 and not any(c[1] for c in corners))
    return corners[0][0]
