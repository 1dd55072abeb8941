"""--shape: gives a model's inputs, or its named dimensions, the extents that the user asks for."""

import re
from collections.abc import Iterator

import onnx

from onnx_import.graph import BadInput, printable

_FORMS = "write INPUT=1x3x224x224 for an input, or NAME=8 for a named dimension"


def has_open_inputs(graph: onnx.GraphProto) -> bool:
    dims = (dim for declared in graph.input for dim in declared.type.tensor_type.shape.dim)
    return any(dim.dim_value <= 0 for dim in dims)


def apply_shapes(graph: onnx.GraphProto, options: list[str]) -> bool:
    """Returns whether an extent that the model had fixed has changed."""
    constants = {tensor.name for tensor in graph.initializer}
    inputs = {printable(i.name): i for i in graph.input if i.name not in constants}
    names = {
        printable(dim.dim_param): dim.dim_param
        for declared in inputs.values()
        for dim in declared.type.tensor_type.shape.dim
        if dim.dim_param
    }
    bound: dict[str, int] = {}
    given: set[str] = set()
    is_resized = False
    for option in options:
        name, _, text = option.rpartition("=")
        name = name.strip() or next(iter(inputs), "")
        extents = _extents(text, option)
        if name in given:
            raise BadInput(f'--shape {option}: "{name}" is given twice')
        given.add(name)
        if name in names and len(extents) == 1:
            _bind(bound, names[name], extents[0], option)
        elif name in inputs:
            is_resized |= _resize(inputs[name], extents, bound, option)
        else:
            raise BadInput(
                f"--shape {option}: {_FORMS}. The inputs are {_listed(list(inputs))}, and the "
                f"named dimensions are {_listed(list(names))}"
            )
    for declared in _declarations(graph):
        for dim in declared.type.tensor_type.shape.dim:
            if dim.dim_param in bound:
                dim.dim_value = bound[dim.dim_param]
    return is_resized


def _listed(names: list[str]) -> str:
    return (", ".join(names[:8]) + ", ..." * (len(names) > 8)) or "none"


def _extents(text: str, option: str) -> list[int | None]:
    words = re.split(r"\s*[xX,]\s*", text.strip().strip("[]()").strip())
    if not all(re.fullmatch(r"\?|0*[1-9][0-9]{0,9}", word) for word in words):
        raise BadInput(f"--shape {option}: an extent is a number above 0, or ?; {_FORMS}")
    return [None if word == "?" else int(word) for word in words]


def _bind(bound: dict[str, int], name: str, extent: int | None, option: str) -> None:
    if extent is not None and bound.setdefault(name, extent) != extent:
        raise BadInput(f"--shape {option}: {name} cannot be both {bound[name]} and {extent}")


def _resize(
    declared: onnx.ValueInfoProto, extents: list[int | None], bound: dict[str, int], option: str
) -> bool:
    if not declared.type.HasField("tensor_type"):
        raise BadInput(f'--shape {option}: the input "{declared.name}" is not a tensor')
    tensor = declared.type.tensor_type
    if not tensor.HasField("shape"):
        tensor.shape.dim.extend(onnx.TensorShapeProto.Dimension() for _ in extents)
    if len(tensor.shape.dim) != len(extents):
        raise BadInput(
            f'--shape {option}: the input "{declared.name}" has {len(tensor.shape.dim)} axes, '
            f"not {len(extents)}"
        )
    names = [dim.dim_param for dim in tensor.shape.dim]
    is_resized = False
    for dim, extent in zip(tensor.shape.dim, extents, strict=True):
        is_resized |= dim.dim_value > 0 and dim.dim_value != extent
        # Some exporters give one name, such as "None", to extents that are unrelated.
        if dim.dim_param and names.count(dim.dim_param) == 1:
            _bind(bound, dim.dim_param, extent, option)
        if extent is not None:
            dim.dim_value = extent
        elif dim.HasField("dim_value"):
            dim.Clear()
    return is_resized


def _declarations(graph: onnx.GraphProto) -> Iterator[onnx.ValueInfoProto]:
    yield from (*graph.input, *graph.value_info, *graph.output)
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from _declarations(attribute.g)
