"""Saves the converted model, with a copy of any weights that the original keeps in other files."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import onnx

from onnx_import.graph import BadInput, printable

MODEL_FILE = "model.onnx"
WEIGHTS_FILE = "model.onnx.data"
# ONNX Runtime maps weights into memory and computes on them where they lie.
_ALIGNMENT = 64
_BLOCK_BYTES = 1 << 24


def graphs_of(graph: onnx.GraphProto) -> Iterator[onnx.GraphProto]:
    """The graph and all that lie inside it, innermost first."""
    for node in graph.node:
        for attribute in node.attribute:
            for inner in [attribute.g] * attribute.HasField("g") + list(attribute.graphs):
                yield from graphs_of(inner)
    yield graph


def save_model(model: onnx.ModelProto, original: Path, staging: Path) -> None:
    """The staging folder lies in the one that its files will be moved to."""
    _refuse_to_replace(original, staging)
    external = [t for t in _tensors(model) if t.data_location == onnx.TensorProto.EXTERNAL]
    if external:
        with (staging / WEIGHTS_FILE).open("wb") as weights:
            for tensor in external:
                _copy(tensor, original, staging, weights)
    (staging / MODEL_FILE).write_bytes(model.SerializeToString(deterministic=True))


def _refuse_to_replace(source: Path, staging: Path) -> None:
    for name in MODEL_FILE, WEIGHTS_FILE:
        destination = staging.parent / name
        if destination.exists() and destination.samefile(source):
            raise BadInput(f"the output would replace {source}; choose another --out")


def _tensors(model: onnx.ModelProto) -> Iterator[onnx.TensorProto]:
    for graph in graphs_of(model.graph):
        yield from graph.initializer
        sparse = list(graph.sparse_initializer)
        for attribute in (attribute for node in graph.node for attribute in node.attribute):
            yield from (attribute.t, *attribute.tensors)
            sparse += [attribute.sparse_tensor, *attribute.sparse_tensors]
        yield from (part for tensor in sparse for part in (tensor.values, tensor.indices))


def _source(location: str, original: Path) -> Path:
    """Weights are copied only from the model's own folder, which is ONNX Runtime's rule too. In a
    download cache, the model and its weights are links to one other folder."""
    source = original.parent / location
    try:
        folders = original.parent.resolve(), original.resolve().parent
        is_inside = any(source.resolve().is_relative_to(folder) for folder in folders)
    except (RuntimeError, ValueError):
        is_inside = False
    if not is_inside:
        raise BadInput(f'its weights file "{printable(location)}" lies outside its folder')
    if not source.is_file():
        raise BadInput(
            f'its weights file "{printable(location)}" is missing; put it beside the model'
        )
    return source


def _copy(tensor: onnx.TensorProto, original: Path, staging: Path, weights: BinaryIO) -> None:
    entries = {entry.key: entry.value for entry in tensor.external_data}
    source = _source(str(entries.get("location", "")), original)
    _refuse_to_replace(source, staging)
    size = source.stat().st_size
    try:
        offset = int(entries.get("offset", 0))
        length = int(entries.get("length", size - offset))
    except ValueError:
        offset = length = -1
    if min(offset, length) < 0 or offset + length > size:
        raise BadInput(f'{source} does not hold all of "{printable(tensor.name)}"; get it again')

    weights.write(bytes(-weights.tell() % _ALIGNMENT))
    moved = {"location": WEIGHTS_FILE, "offset": weights.tell()}
    if "length" in entries:
        moved["length"] = length
    with source.open("rb") as file:
        file.seek(offset)
        for done in range(0, length, _BLOCK_BYTES):
            weights.write(file.read(min(_BLOCK_BYTES, length - done)))
    tensor.ClearField("raw_data")
    del tensor.external_data[:]
    for key, value in moved.items():
        tensor.external_data.add(key=key, value=str(value))
