"""Estimates whether ONNX Runtime will run a layer faster as poolgen's kernel than by itself.

Nothing is timed, so a conversion gives the same files on every machine. The costs below are rough
nanoseconds for each element, from ONNX Runtime's profiler and `poolgen bench` on one AVX2 core.

ONNX Runtime keeps the tensors around 2-D convolutions in a blocked layout, which no operator from a
library can take. A kernel there has its input reordered, and its output reordered back.
"""

import math

import onnx

from onnx_import.graph import Node, Value
from onnx_import.layer import FLOATS, Layer
from onnx_import.mmcv import is_mmcv_box_operator
from onnx_import.operators import pooling_of

_REORDER = 0.2
_ELEMENTWISE = 0.2
_STREAM = 0.06  # to read or write an element in a kernel
_FUSED_STEP = 0.04
_ORT_CALL, _OUR_CALL = 500, 2500  # for a whole node
_OPEN_SHAPE = 1.3  # how much longer a kernel takes if its shape is not fixed
_MARGIN = 1.25  # by which a kernel must be expected to win
_BLOCK = 8  # channels
_TYPICAL_CHANNELS, _TYPICAL_IMAGE = 64, 200_000  # the elements of all of its channels

_CONVOLUTIONS = {"Conv", "FusedConv", "QLinearConv"}
_ACTIVATIONS = {"Clip", "HardSigmoid", "HardSwish", "LeakyRelu", "Relu", "Sigmoid", "Tanh"}
_FOLDED = {"Add", "BatchNormalization", "Mul", "Sum"}
_KEEP_LAYOUT = {
    *_ACTIVATIONS,
    *_FOLDED,
    *("Concat", "Dropout", "Identity", "Pad", "Resize", "Upsample"),
    *("DequantizeLinear", "QLinearAdd", "QLinearConcat", "QuantizeLinear"),
}


def folded_into_convolutions(nodes: list[Node]) -> set[Node]:
    """The nodes that cost nothing where they are, as a convolution does their work too."""
    folded = set()
    for node in nodes:
        value = node.output(0) if node.op in _CONVOLUTIONS else None
        while value and len(value.readers) == 1 and not value.is_result:
            reader = value.readers[0]
            if reader.op in _FOLDED | _ACTIVATIONS:
                folded.add(reader)
            value = reader.output(0) if reader.op in _FOLDED else None
    return folded


class Estimator:
    def __init__(self, nodes: list[Node]) -> None:
        self._blocked: set[Value | None] = set()
        self._feeds_convolution: set[Value | None] = set()
        for node in nodes:
            inputs = [v for v in node.inputs if v and v.tensor is None and _is_image(v)]
            keeps = node.op in _KEEP_LAYOUT or _has_blocked_kernel(node)
            if (y := node.output(0)) and _is_image(y):
                is_kept = keeps and bool(inputs) and self._blocked.issuperset(inputs)
                if is_kept or node.op in _CONVOLUTIONS:
                    self._blocked.add(y)
        for node in reversed(nodes):
            keeps = node.op in _KEEP_LAYOUT or _has_blocked_kernel(node)
            if node.op in _CONVOLUTIONS or (keeps and node.output(0) in self._feeds_convolution):
                self._feeds_convolution.update(node.inputs)

    def verdict(self, layer: Layer) -> tuple[bool, str]:
        """Whether the layer gains, and why."""
        if is_mmcv_box_operator(layer.node):
            return True, "ONNX Runtime has no such operator"
        if layer.levels:
            return True, "one call does the work of the whole feature pyramid"
        if layer.op.startswith("roi"):
            return True, "ONNX Runtime is several times slower on boxes"
        x, y = layer.operands["x"], layer.operands["y"]
        follows, precedes = x in self._blocked, y in self._feeds_convolution
        place = {(True, True): "between convolutions", (True, False): "after a convolution"}
        where = place.get((follows, precedes), "before a convolution")
        if x.element not in FLOATS and y.element == x.element and (follows or precedes):
            return False, f"it lies {where}, and ONNX Runtime joins quantised layers in its layout"

        sizes = _Sizes(layer)
        theirs, ours = _ort_time(layer, sizes), _kernel_time(layer, sizes)
        reorders = _REORDER * self._added_reorders(layer, sizes)
        if theirs > _MARGIN * (ours + reorders):
            how = (
                "one pass does the work of several nodes" if layer.parts else "the kernel is faster"
            )
            return True, how + " by more than the reorders cost" * (
                reorders > 0 and not layer.parts
            )
        if sizes.x * _ELEMENTWISE < _OUR_CALL and reorders < _OUR_CALL:
            return False, "it is too small to gain"
        if reorders > 0 and x.element == onnx.TensorProto.FLOAT16:
            return (
                False,
                "ONNX Runtime computes f16 in f32, and would add two casts around a kernel",
            )
        if reorders > 0:
            return False, f"it lies {where}, where reordering would cost more than a kernel saves"
        return False, "ONNX Runtime is about as fast on it"

    def _added_reorders(self, layer: Layer, sizes: "_Sizes") -> float:
        """How many more elements are copied into another layout or type, which may be negative."""
        x, y = layer.operands["x"], layer.operands["y"]
        if x.element == onnx.TensorProto.FLOAT16:
            return sizes.x + sizes.y
        if not _has_blocked_kernel(layer.node):
            return 0
        if x not in self._blocked:
            # It reorders for a window's sake, but not for a global pool's.
            saved = 0 if sizes.is_global else sizes.x
            return (sizes.y if y in self._feeds_convolution else 0) - saved
        # A node that joins y with other blocked tensors must then have those reordered too.
        joined = [v for r in y.readers if r.op in _KEEP_LAYOUT for v in r.inputs if v is not y]
        others = sum(value in self._blocked for value in joined)
        return sizes.x + sizes.y * (1 + 2 * others if y in self._feeds_convolution else -1)


def _is_image(value: Value) -> bool:
    return value.shape is None or len(value.shape) == 4


def _is_vectorised(node: Node) -> bool:
    """For other pools, ONNX Runtime has only plain loops."""
    pooling = pooling_of(node)
    x = node.input(0) or Value()
    if not pooling or pooling.kind == "lp" or any(node.outputs[1:]):
        return False
    return x.element != onnx.TensorProto.DOUBLE and (x.element in FLOATS or bool(node.domain))


def _has_blocked_kernel(node: Node) -> bool:
    x = node.input(0) or Value()
    channels = x.shape[1] if x.shape and len(x.shape) == 4 else -1
    is_quantised = pooling_of(node) is not None and x.element not in FLOATS
    return is_quantised or (
        _is_vectorised(node) and _is_image(x) and max(channels, 0) % _BLOCK == 0
    )


def _takes_plain_loop(layer: Layer) -> bool:
    # ONNX Runtime 1.24 is 40 times slower on these averages than later releases, against which the
    # kernel's reorders are a small loss.
    if layer.node.op == "AveragePool" and layer.node.opset >= 19:
        return True
    return max(layer.keys.get("dilation", [1])) > 1 and not _has_blocked_kernel(layer.node)


class _Sizes:
    """A layer's elements and taps, with typical numbers for the extents that are not fixed."""

    def __init__(self, layer: Layer) -> None:
        keys = layer.keys
        extents = dict(zip(layer.layout, keys["shape"], strict=True))
        batch, channels = extents.pop("n"), extents.pop("c")
        channels = _TYPICAL_CHANNELS if channels == "?" else channels
        side = math.ceil((_TYPICAL_IMAGE / max(1, channels)) ** (1 / len(extents)))
        spatial = [side if n == "?" else n for n in extents.values()]
        self.is_open = "?" in keys["shape"][1:]
        self.x: float = (1 if batch == "?" else batch) * channels * math.prod(spatial)
        self.is_global = keys.get("kernel") == "global" or "stride" not in keys
        self.window: list[int] = spatial if self.is_global else keys["kernel"]
        self.y: float = self.x / max(1, math.prod(spatial))
        for axis, n in enumerate([] if self.is_global else spatial):
            if "same" not in keys:
                span = (self.window[axis] - 1) * keys["dilation"][axis] + 1
                n += keys["pad"][axis] + keys["pad_end"][axis] - span + 1
            self.y *= max(1, math.ceil(n / keys["stride"][axis]))


def _ort_time(layer: Layer, sizes: _Sizes) -> float:
    node, taps = layer.node, math.prod(sizes.window)
    if layer.op == "unpool":
        pool = 2.0 * sizes.x
    elif node.op.startswith("Reduce"):
        pool = (0.7 if "layout" in layer.keys else 0.12) * sizes.x
    elif not _is_vectorised(node) or _takes_plain_loop(layer):
        pool = 1.0 * taps * sizes.y
    elif sizes.is_global:
        pool = 0.12 * sizes.x
    elif _has_blocked_kernel(node):
        pool = 0.08 * sizes.x + 0.035 * taps * sizes.y
    else:
        pool = 0.15 * sizes.x + 0.1 * sum(sizes.window) * sizes.y
    return pool + _ELEMENTWISE * _steps(layer, sizes) + _ORT_CALL * (1 + len(layer.parts))


def _kernel_time(layer: Layer, sizes: _Sizes) -> float:
    time = _STREAM * (sizes.x + sizes.y) + _FUSED_STEP * _steps(layer, sizes)
    if not sizes.is_global:
        time += 0.012 * sum(sizes.window) * sizes.y
    return time * (_OPEN_SHAPE if sizes.is_open else 1) + _OUR_CALL


def _steps(layer: Layer, sizes: _Sizes) -> float:
    """The elements that the layer's other nodes compute, before the pool and after it."""
    is_before = (part.position < layer.node.position for part in layer.parts)
    return sum(sizes.x if before else sizes.y for before in is_before)
