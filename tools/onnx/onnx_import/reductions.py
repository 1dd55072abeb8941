"""Global pooling that a model spells as reductions: one node, one for each axis, or a sum that is
then divided."""

import math
from collections import Counter

from onnx_import.constants import number_of
from onnx_import.graph import Node, Value
from onnx_import.layer import (
    CHANNELS_LAST,
    FLOATS,
    Keys,
    Layer,
    Unsupported,
    input_shape,
    new_layer,
    sizes,
)
from onnx_import.normalisations import is_statistic

REDUCTIONS = {"ReduceMax": "max", "ReduceMean": "avg", "ReduceMin": "min", "ReduceSum": "avg"}


def reduction_layer(node: Node) -> Layer | None:
    """None for a reduction that has nothing to do with pooling. A sum that is not divided comes
    back as it is, with `divisor=1`."""
    if is_statistic(node):
        return None
    chain = [node]
    while (x := chain[0].input(0)) and (source := x.source(node.op)) and x.is_private_to(chain[0]):
        chain.insert(0, source)
    # A tensor has only so many axes to reduce.
    for start in range(max(0, len(chain) - max(CHANNELS_LAST)), len(chain) - 1):
        try:
            if layer := _chain_layer(chain[start:]):
                return layer
        except Unsupported:
            continue
    try:
        return _chain_layer([node])
    except Unsupported:
        if node.op == "ReduceSum":  # of which most are no kind of pooling
            return None
        raise


def is_bare_sum(layer: Layer) -> bool:
    return all(node.op == "ReduceSum" for node in (layer.node, *layer.parts))


def _chain_layer(chain: list[Node]) -> Layer | None:
    x, last = chain[0].input(0) or Value(), chain[-1]
    if x.shape is not None and len(x.shape) not in CHANNELS_LAST:
        return None
    shape = input_shape(chain[0])
    rank = len(shape)
    remaining, reduced = list(range(rank)), set[int]()
    for node in chain:
        if not (axes := _axes(node, len(remaining))):
            return None
        reduced.update(remaining[axis] for axis in axes)
        if not node.get("keepdims", 1):
            remaining = [axis for i, axis in enumerate(remaining) if i not in axes]

    keys: Keys = {"kernel": "global"}
    if reduced == set(range(1, rank - 1)):
        keys["layout"] = CHANNELS_LAST[rank]
    elif max(reduced) < 2:
        return None
    elif reduced != set(range(2, rank)):
        raise Unsupported(
            f"it reduces the axes {sorted(reduced)} of {rank}, not exactly the spatial ones"
        )
    layer = new_layer(last, REDUCTIONS[last.op], keys, x)
    layer.parts = chain[:-1]
    layer.omitted_axes["y"] = [axis for axis in range(rank) if axis not in remaining]
    if last.op == "ReduceSum":
        if x.element not in FLOATS:
            return None
        layer.keys["divisor"] = 1
        _take_division(layer, [shape[axis] for axis in reduced])
    return layer


def _axes(node: Node, rank: int) -> list[int]:
    axes = sizes(node, "axes") if node.get("axes") else []
    if given := node.input(1):
        if given.constant is None:
            raise Unsupported("its axes are not constants that the model holds")
        axes = given.constant.ravel().tolist()
    if not all(isinstance(axis, int) and -rank <= axis < rank for axis in axes):
        raise Unsupported(f"it reduces the axes {axes}, but its input has {rank}")
    return sorted({axis % rank for axis in axes})


def _take_division(layer: Layer, extents: list[int]) -> None:
    """Takes in a division of the sum by a whole number, or by the number of its terms."""
    total = layer.operands["y"]
    if len(total.readers) != 1 or total.is_result:
        return
    node = total.readers[0]
    others, mean = [value for value in node.inputs if value is not total], node.output(0)
    if node.graph is not layer.node.graph:
        return
    if node.domain or len(others) != 1 or not others[0] or not mean or mean.shape != total.shape:
        return
    number = number_of(others[0])
    if node.op == "Div" and node.input(0) is total:
        count = _factors(others[0]) if number is None else _product([number])
    elif node.op == "Mul" and number and 1 <= 1 / number < 1 << 24:
        is_whole = math.isclose(number * round(1 / number), 1, rel_tol=2e-7)
        count = _product([round(1 / number)]) if is_whole else None
    else:
        return
    if count == _product(extents, may_have_symbols=True):
        del layer.keys["divisor"]
    elif count and not count[1] and 1 <= count[0] < 1 << 31 and count[0] % 1 == 0:
        layer.keys["divisor"] = int(count[0])
    else:
        return
    layer.operands["y"] = mean
    layer.parts.append(node)


# A number, times the extents that are not known.
_Product = tuple[float, Counter[float]]


def _product(numbers: list[int] | list[float], may_have_symbols: bool = False) -> _Product:
    symbols = Counter[float](n for n in numbers if may_have_symbols and n < 0)
    return math.prod(n for n in numbers if n not in symbols), symbols


def _factors(value: Value | None, depth: int = 8) -> _Product | None:
    """Of a count that the model works out from a shape."""
    if value is None or depth == 0 or not value.is_fixed or math.prod(value.shape or []) != 1:
        return None
    listed = (source.input(0) if (source := value.source("ReduceProd")) else value) or Value()
    if listed.data is not None:
        return _product(listed.data.ravel().tolist(), listed.has_symbols)
    if source := value.source("Cast", "CastLike", "Reshape", "Squeeze", "Unsqueeze"):
        return _factors(source.input(0), depth - 1)
    if source := value.source("Mul"):
        left, right = (_factors(source.input(i), depth - 1) for i in (0, 1))
        if left and right:
            return left[0] * right[0], left[1] + right[1]
    return None
