"""The operators for boxes that MMCV and MMDeploy export, and that ONNX Runtime lacks."""

from dataclasses import replace

import onnx

from onnx_import.boxes import bins_of, box_layer
from onnx_import.graph import Node, Symbols, Value
from onnx_import.layer import Keys, Layer, Unsupported, attribute, choice

_UPRIGHT, _ROTATED = "MMCVRoiAlign", "MMCVRoIAlignRotated"
# These are for TensorRT. Their first input is the boxes, and the maps follow.
_PYRAMIDS = ("MMCVMultiLevelRoiAlign", "MMCVMultiLevelRotatedRoiAlign")
_BINS = ("output_height", "output_width")
# Neither project's kernel has a default for any of them.
_ROTATED_ATTRIBUTES = (*_BINS, "spatial_scale", "sampling_ratio", "aligned", "clockwise")


def is_mmcv_box_operator(node: Node) -> bool:
    return node.domain in ("mmcv", "mmdeploy") and node.op in (_UPRIGHT, _ROTATED, *_PYRAMIDS)


def mmcv_layer(node: Node) -> Layer:
    if node.op in _PYRAMIDS:
        raise Unsupported(
            "it rounds a box's level differently from poolgen's pyramids; export the model for ONNX"
            " Runtime instead of TensorRT, which gives one node for each level"
        )
    keys = bins_of(node) | {"aligned": _flag(node, "aligned")}
    if node.op == _UPRIGHT:
        modes: dict[str, Keys] = {"avg": {}, "max": {"roi_reduce": "max"}}
        keys |= choice(node, "mode", "avg", modes)
    elif missing := [name for name in _ROTATED_ATTRIBUTES if name not in node.attributes]:
        raise Unsupported(f"it lacks {', '.join(missing)}, for which MMCV has no default")
    else:
        keys |= {"rotated": "true", "clockwise": _flag(node, "clockwise")}
    x = node.input(0) or Value()
    x = x if x.element else replace(x, element=_element_of(x))
    return box_layer(node, "roi_align", keys, columns=5 if node.op == _UPRIGHT else 6, x=x)


def mmcv_output(node: Node, symbols: Symbols) -> Value:
    x, rois = node.input(0) or Value(), node.input(1) or Value()
    if node.op in _PYRAMIDS:
        x, rois = rois, x
    boxes = rois.shape[0] if rois.shape else symbols.fresh()
    channels = x.shape[1] if x.shape else symbols.fresh()
    given = [node.get(name, 1 if node.op == _UPRIGHT else None) for name in _BINS]
    bins = [n if isinstance(n, int) and n > 0 else symbols.fresh() for n in given]
    return Value(_element_of(x), [boxes, channels, *bins])


def _element_of(x: Value) -> int:
    """These operators take only f32 in ONNX Runtime, which settles a type that is not known."""
    return x.element or onnx.TensorProto.FLOAT


def _flag(node: Node, name: str) -> str:
    return "true" if attribute(node, name, 1) else "false"
