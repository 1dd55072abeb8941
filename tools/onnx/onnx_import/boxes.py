"""The layers of the operators that pool boxes."""

from onnx_import.graph import Node, Value
from onnx_import.layer import Keys, Layer, Unsupported, attribute, choice, new_layer, sizes


def roi_align_layer(node: Node) -> Layer:
    """ONNX's operator, whose boxes lack their image's number. That is the node's third input."""
    modes: dict[str, Keys] = {"avg": {}, "max": {"roi_reduce": "max_corner"}}
    origins: dict[str, Keys] = {"half_pixel": {"aligned": "true"}, "output_half_pixel": {}}
    origin = "half_pixel" if node.opset >= 16 else "output_half_pixel"
    keys = bins_of(node) | choice(node, "mode", "avg", modes)
    keys |= choice(node, "coordinate_transformation_mode", origin, origins)
    return box_layer(node, "roi_align", keys, columns=4)


def roi_pool_layer(node: Node) -> Layer:
    keys = {
        "output": sizes(node, "pooled_shape", 2),
        "scale": attribute(node, "spatial_scale", 1.0),
    }
    return box_layer(node, "roi_pool", keys, columns=5)


def bins_of(node: Node) -> Keys:
    return {
        "output": [attribute(node, "output_height", 1), attribute(node, "output_width", 1)],
        "scale": attribute(node, "spatial_scale", 1.0),
        "samples": max(0, attribute(node, "sampling_ratio", 0)),
    }


def box_layer(node: Node, op: str, keys: Keys, columns: int, x: Value | None = None) -> Layer:
    """Each row of the node's second input is a box, of that many numbers."""
    layer = new_layer(node, op, keys, x)
    if (axes := len(layer.keys["shape"])) != 4:
        raise Unsupported(f"its input has {axes} axes, and the operator takes 4")
    if not (rois := node.input(1)):
        raise Unsupported("it has no input for its boxes")
    shape = [-1, -1] if rois.shape is None else rois.shape
    if len(shape) != 2 or 0 <= shape[1] != columns:
        raise Unsupported(f"its boxes are not a matrix with {columns} numbers in each row")
    layer.operands["rois"] = rois
    if shape[0] > 0:
        layer.boxes = shape[0]
    return layer
