"""Stand-ins for MMCV's and Detectron2's modules for rotated boxes, made without importing either.

Each is a subclass of the original, as detectors test for that class, and as the original has a
kernel for GPUs to fall back on.
"""

import functools
from typing import Any

from torch import Tensor

from poolgen.torch._box_functions import align_layer, pool_one_map
from poolgen.torch._drop_in import DropIn
from poolgen.torch._layer import Layer
from poolgen.torch._plain_boxes import OLD_NAMES
from poolgen.torch._rois import Boxes


def _mmcv_layer(module: Any) -> Layer:
    output, samples = [
        getattr(module, name if hasattr(module, name) else old) for name, old in OLD_NAMES.items()
    ]
    layer = align_layer(output, module.spatial_scale, samples, module.aligned)
    return layer._replace(angle_unit="radians", clockwise=bool(module.clockwise))


def _detectron2_layer(module: Any) -> Layer:
    layer = align_layer(module.output_size, module.spatial_scale, module.sampling_ratio, True)
    return layer._replace(angle_unit="degrees")


_LAYERS = {
    "mmcv.ops.roi_align_rotated.RoIAlignRotated": _mmcv_layer,
    "detectron2.layers.roi_align_rotated.ROIAlignRotated": _detectron2_layer,
}


def stand_in_for(original: type) -> type | None:
    name = f"{original.__module__}.{original.__qualname__}"
    return _subclass_of(original, name) if name in _LAYERS else None


@functools.cache
def _subclass_of(original: Any, name: str) -> type:
    layer_of = _LAYERS[name]

    def forward(self: Any, input: Tensor, rois: Boxes) -> Any:
        stock = functools.partial(original.forward, self)
        return pool_one_map(self, layer_of(self), input, rois, stock)

    def reduce(self: Any, protocol: int) -> Any:
        """No module holds this class, so a pickle says how to make it."""
        return new_module, (original,), self.__getstate__()

    members = {"__module__": __name__, "forward": forward, "__reduce_ex__": reduce}
    return type(original.__name__, (DropIn, original), members)


def new_module(original: type) -> Any:
    """Pickles name this function, so it must stay where it is."""
    return object.__new__(stand_in_for(original) or original)
