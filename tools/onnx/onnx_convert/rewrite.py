"""Puts a node of poolgen's operator in the place of each layer, and removes what is no longer read.
tools/onnx/operator/node.h describes the node."""

import itertools
from typing import Any

import onnx
from onnx import TensorProto, helper

from onnx_convert.files import graphs_of
from onnx_import.graph import Value
from onnx_import.layer import Layer
from onnx_import.problems import operands_of
from onnx_import.walk import names_read

DOMAIN_PREFIX = "poolgen."


def obstacle(layer: Layer) -> str:
    """Why a valid problem cannot be wired into the graph, or nothing."""
    for name in operands_of(layer.problem):
        if name not in layer.operands or not layer.operands[name].name:
            return f"the node has no {name}"
    if _lacks_images(layer) and not layer.node.input(2):
        return "the node has no batch indices"
    return ""


def rewrite(
    model: onnx.ModelProto, layers: list[Layer], library: str, symbol_names: dict[int, str]
) -> None:
    if not layers:
        return
    domain = DOMAIN_PREFIX + library
    model.opset_import.append(helper.make_opsetid(domain, 1))
    graphs = list(graphs_of(model.graph))
    names = _Names(graphs)
    for graph in graphs:
        replacements: dict[str, list[onnx.NodeProto]] = {}
        for layer in (layer for layer in layers if layer.node.graph is graph):
            y = layer.operands["y"]
            replacements[y.name] = _Replacement(layer, names).nodes(domain)
            for part in layer.parts:
                twin = part.output(0)
                if part.op == "QuantizeLinear" and twin and twin is not y:
                    replacements[twin.name] = [helper.make_node("Identity", [y.name], [twin.name])]
            for name, is_output in operands_of(layer.problem).items():
                if is_output:
                    _declare(graph, layer.operands[name], symbol_names)
        for index in reversed(range(len(graph.node))):
            if nodes := replacements.get(next(iter(graph.node[index].output), "")):
                del graph.node[index]
                for node in reversed(nodes):
                    graph.node.insert(index, node)
        _sweep(graph)


def _lacks_images(layer: Layer) -> bool:
    return layer.node.op == "RoiAlign" and layer.levels is None


class _Names:
    """Gives names that nothing in the model has."""

    def __init__(self, graphs: list[onnx.GraphProto]) -> None:
        used = {name for g in graphs for node in g.node for name in (node.name, *node.output)}
        used.update(item.name for g in graphs for item in (*g.input, *g.initializer))
        candidates = (f"poolgen_{number}" for number in itertools.count())
        self._free = (name for name in candidates if name not in used)

    def fresh(self) -> str:
        return next(self._free)


class _Replacement:
    """The kernel's node, after any that bring its inputs into the form that it takes."""

    def __init__(self, layer: Layer, names: _Names) -> None:
        self._layer = layer
        self._names = names
        self._nodes: list[onnx.NodeProto] = []

    def nodes(self, domain: str) -> list[onnx.NodeProto]:
        layer = self._layer
        operands = operands_of(layer.problem)
        inputs = [self._input(name) for name, is_output in operands.items() if not is_output]
        outputs = [layer.operands[name].name for name, is_output in operands.items() if is_output]
        is_sized = layer.op == "unpool" and "?" in layer.keys.get("output", [])
        if last := (layer.node.input(2) if is_sized else layer.levels):
            inputs.append(last.name)
        kernel = helper.make_node(
            "Kernel",
            inputs,
            outputs,
            f"{self._names.fresh()} {layer.node.name}",
            domain=domain,
            problem=layer.problem,
            omitted_axes=[
                sum(1 << axis for axis in layer.omitted_axes.get(name, [])) for name in operands
            ],
            is_sized=int(is_sized),
            levels=layer.keys.get("levels", 1) if layer.levels else 0,
        )
        return [*self._nodes, kernel]

    def _input(self, name: str) -> str:
        layer = self._layer
        value = layer.operands[name]
        if name.startswith(("pre", "post")):
            is_f64 = layer.keys["dtype"] == "f64"
            return self._as(TensorProto.DOUBLE if is_f64 else TensorProto.FLOAT, value)
        if name != "rois":
            return value.name
        boxes = self._as(TensorProto.FLOAT, value)
        if not _lacks_images(layer):
            return boxes
        images = self._as(TensorProto.FLOAT, layer.node.input(2) or Value())
        shape = self._add("Constant", value=helper.make_tensor("", TensorProto.INT64, [2], [-1, 1]))
        return self._add("Concat", self._add("Reshape", images, shape), boxes, axis=1)

    def _as(self, element: int, value: Value) -> str:
        return value.name if value.element == element else self._add("Cast", value.name, to=element)

    def _add(self, op: str, *inputs: str, **attributes: Any) -> str:
        name = self._names.fresh()
        self._nodes.append(helper.make_node(op, inputs, [name], name, **attributes))
        return name


def _declare(graph: onnx.GraphProto, value: Value, symbol_names: dict[int, str]) -> None:
    """ONNX Runtime cannot infer the operator's outputs, and optimises less without their shapes."""
    extents = [n if n >= 0 else symbol_names.get(n) for n in value.shape or []]
    shape = None if value.shape is None else extents
    declared = helper.make_tensor_value_info(value.name, value.element, shape)
    stored = [item for item in (*graph.output, *graph.value_info) if item.name == value.name]
    for item in stored:
        if not item.type.tensor_type.HasField("shape") or item not in graph.output:
            item.type.CopyFrom(declared.type)
    if not stored:
        graph.value_info.append(declared)


def _sweep(graph: onnx.GraphProto) -> None:
    producers = {name: node for node in graph.node for name in node.output if name}
    pending = [item.name for item in (*graph.output, *graph.input)]
    live = set(pending)
    while pending:
        if node := producers.get(pending.pop()):
            read = {*names_read(node), *node.output} - live - {""}
            live |= read
            pending += read
    for index in reversed(range(len(graph.node))):
        if live.isdisjoint(graph.node[index].output):
            del graph.node[index]
    for items in graph.initializer, graph.value_info:
        for index in reversed(range(len(items))):
            if items[index].name not in live:
                del items[index]
