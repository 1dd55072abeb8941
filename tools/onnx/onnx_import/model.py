"""Reads a model's file, and those of its constants that are small enough to describe shapes."""

import math
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError

from onnx_import.graph import Array, BadInput, Value

MAX_MODEL_BYTES = (1 << 31) - 1  # protobuf's own limit
MAX_CONSTANT_ELEMENTS = 64


def load_model(path: Path) -> onnx.ModelProto:
    try:
        if path.exists() and not path.is_file():
            raise BadInput("this is not a file")
        if path.stat().st_size > MAX_MODEL_BYTES:
            raise BadInput("this is not an ONNX model, which holds at most 2 GiB")
        contents = path.read_bytes()
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}") from error
    if contents.startswith(b"version https://git-lfs"):
        raise BadInput("this is only a Git LFS pointer; fetch the model with `git lfs pull`")
    model = onnx.ModelProto()
    try:
        model.ParseFromString(contents)
        is_whole = model.HasField("graph") and (model.opset_import or model.ir_version < 3)
    except (DecodeError, UnicodeDecodeError):
        is_whole = False
    if not is_whole:
        raise BadInput("this is not an ONNX model, or it is damaged; export or download it again")
    return model


def constant_value(tensor: onnx.TensorProto, folder: Path) -> Value:
    if any(n < 0 for n in tensor.dims):
        raise BadInput("a constant has a negative extent, so the model is damaged")
    value = Value(tensor.data_type, list(tensor.dims), name=tensor.name, tensor=tensor)
    if math.prod(tensor.dims) <= MAX_CONSTANT_ELEMENTS:
        value.data = _contents(tensor, folder)
    return value


def _contents(tensor: onnx.TensorProto, folder: Path) -> Array | None:
    """None where the data was stripped, or lies in a file that is missing or outside `folder`."""
    try:
        data: Array = onnx.numpy_helper.to_array(tensor, str(folder))
    except (onnx.checker.ValidationError, OSError, KeyError, RuntimeError, TypeError, ValueError):
        return None
    return data
