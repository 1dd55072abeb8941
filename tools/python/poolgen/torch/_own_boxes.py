"""The ROI modules that torchvision lacks. Pickles name this file."""

from functools import partial

import torch
from torch import Tensor

from poolgen.torch import _plain_boxes
from poolgen.torch._box_functions import align_layer, pool_one_map
from poolgen.torch._drop_in import DropIn
from poolgen.torch._mmcv_node import mmcv_node
from poolgen.torch._rois import Boxes


class RoIAlignRotated(DropIn, _plain_boxes.RoIAlignRotated):
    """ROIAlign for rotated boxes, with the arguments of mmcv.ops.RoIAlignRotated.

    `rois` is a Tensor[K, 6] whose rows are the image's index, the centre's x and y, the width, the
    height and the angle. It may also be a list with a Tensor[L, 5] for each image.
    With angle_unit="degrees", the module computes what Detectron2's ROIAlignRotated does.
    """

    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        layer = align_layer(self.output_size, self.spatial_scale, self.sampling_ratio, self.aligned)
        layer = layer._replace(angle_unit=self.angle_unit, clockwise=bool(self.clockwise))
        is_recorded = torch.compiler.is_compiling() or torch.jit.is_tracing()
        if is_recorded and torch.onnx.is_in_onnx_export():
            return mmcv_node(layer, input, rois)
        stock = partial(_plain_boxes.RoIAlignRotated.forward, self)
        return pool_one_map(self, layer, input, rois, stock)


class RoIAlign3d(DropIn, _plain_boxes.RoIAlign3d):
    """ROIAlign for volumes, with the arguments of torchvision.ops.RoIAlign.

    `output_size` lists the depth first. `rois` is a Tensor[K, 7] whose rows are the image's index,
    x1, y1, z1, x2, y2 and z2. It may also be a list with a Tensor[L, 6] for each image.
    """

    def forward(self, input: Tensor, rois: Boxes) -> Tensor:
        grid = self.output_size, self.spatial_scale, self.sampling_ratio, self.aligned
        stock = partial(_plain_boxes.RoIAlign3d.forward, self)
        return pool_one_map(self, align_layer(*grid, rank=3), input, rois, stock)
