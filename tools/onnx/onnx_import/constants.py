"""The values of a model that are one known number throughout, however they are stored."""

import numpy as np
import onnx

from onnx_import.graph import Value

_KEEPS_ELEMENTS = ("Expand", "Identity", "Reshape", "Squeeze", "Tile", "Unsqueeze")


def number_of(value: Value | None) -> float | None:
    while value and value.constant is None and (source := value.source(*_KEEPS_ELEMENTS)):
        value = source.input(0)
    if value is None:
        return None
    data, tensor = value.constant, value.tensor
    if filler := value.source("ConstantOfShape"):
        if "value" not in filler.attributes:
            return 0.0
        tensor = filler.attributes["value"].t
    try:
        if data is None and tensor is not None and tensor.data_location != tensor.EXTERNAL:
            data = onnx.numpy_helper.to_array(tensor)
        if data is None or data.size == 0 or not np.all(data == data.flat[0]):
            return None
        return float(data.flat[0])
    except (KeyError, TypeError, ValueError):  # stripped data, or strings
        return None
