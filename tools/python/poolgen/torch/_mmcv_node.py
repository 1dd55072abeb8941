"""What RoIAlignRotated exports to ONNX: MMCV's node, which `poolgen convert` gives a kernel."""

import math
from typing import Any

import torch
from torch import Tensor

from poolgen.torch._layer import Layer
from poolgen.torch._rois import Boxes, rois_of

_OPERATOR = "mmcv::MMCVRoIAlignRotated"


def mmcv_node(layer: Layer, x: Tensor, boxes: Boxes) -> Tensor:
    rois = rois_of(boxes, layer.box_numbers)
    if layer.angle_unit == "degrees":
        rois = rois * rois.new_tensor([1, 1, 1, 1, 1, math.pi / 180])
    attributes = {
        "output_height": layer.output[0],
        "output_width": layer.output[1],
        "spatial_scale": layer.scale,
        "sampling_ratio": layer.samples,
        "aligned": int(layer.aligned),
        "clockwise": int(layer.clockwise),
    }
    if torch.jit.is_tracing():
        return _Traced.apply(x, rois, attributes)
    shape = rois.size(0), x.size(1), *layer.output
    return torch.onnx.ops.symbolic(
        _OPERATOR, (x, rois), attributes, dtype=x.dtype, shape=shape, version=1
    )


class _Traced(torch.autograd.Function):
    """For the exporter that dynamo=False chooses. Like the other, it needs only the shape."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, rois: Tensor, attributes: dict[str, Any]) -> Tensor:
        bins = attributes["output_height"], attributes["output_width"]
        return x.new_zeros((rois.size(0), x.size(1), *bins))

    @staticmethod
    def symbolic(graph: Any, x: Any, rois: Any, attributes: dict[str, Any]) -> Any:
        typed = {f"{name}_{'if'[isinstance(n, float)]}": n for name, n in attributes.items()}
        bins = attributes["output_height"], attributes["output_width"]
        channels = (x.type().varyingSizes() or [None, None])[1]
        y = graph.op(_OPERATOR, x, rois, **typed)
        return y.setType(x.type().with_sizes([None, channels, *bins]))
