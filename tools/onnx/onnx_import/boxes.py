"""The layers of the operators that pool boxes."""

from onnx_import.graph import Node
from onnx_import.layer import Keys, Layer, attribute, choice, new_layer, sizes


def roi_align_layer(node: Node) -> Layer:
    """ONNX's operator, whose boxes lack their image's number. That is the node's third input."""
    modes: dict[str, Keys] = {"avg": {}, "max": {"roi_reduce": "max_corner"}}
    origins: dict[str, Keys] = {"half_pixel": {"aligned": "true"}, "output_half_pixel": {}}
    origin = "half_pixel" if node.opset >= 16 else "output_half_pixel"
    keys = _bins(node) | choice(node, "mode", "avg", modes)
    keys |= choice(node, "coordinate_transformation_mode", origin, origins)
    return _with_boxes(new_layer(node, "roi_align", keys))


def mmcv_roi_align_layer(node: Node) -> Layer:
    modes: dict[str, Keys] = {"avg": {}, "max": {"roi_reduce": "max"}}
    keys = _bins(node) | choice(node, "mode", "avg", modes)
    keys["aligned"] = "true" if attribute(node, "aligned", 1) else "false"
    return _with_boxes(new_layer(node, "roi_align", keys))


def roi_pool_layer(node: Node) -> Layer:
    keys = {
        "output": sizes(node, "pooled_shape", 2),
        "scale": attribute(node, "spatial_scale", 1.0),
    }
    return _with_boxes(new_layer(node, "roi_pool", keys))


def _bins(node: Node) -> Keys:
    return {
        "output": [attribute(node, "output_height", 1), attribute(node, "output_width", 1)],
        "scale": attribute(node, "spatial_scale", 1.0),
        "samples": max(0, attribute(node, "sampling_ratio", 0)),
    }


def _with_boxes(layer: Layer) -> Layer:
    if rois := layer.node.input(1):
        layer.operands["rois"] = rois
        if rois.shape and rois.shape[0] > 0:
            layer.boxes = rois.shape[0]
    return layer
