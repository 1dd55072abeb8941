"""Visits every node that a model can run, inside subgraphs and functions too, inferring as it goes.

ONNX's pass over a whole model does not do here: it stops at computed shapes and at ONNX Runtime's
operators, forgets what a loop carries, and trusts stored shapes that have gone stale.
"""

import graphlib
from collections import ChainMap
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import onnx

from onnx_import.graph import BadInput, Node, Symbols, Value, printable
from onnx_import.inference import infer
from onnx_import.model import constant_value

MAX_DEPTH = 64
MAX_VISITS = 500_000


@dataclass(frozen=True)
class Scope:
    graph: onnx.GraphProto
    opsets: dict[str, int]
    values: ChainMap[str, Value] = field(default_factory=ChainMap)
    arguments: dict[str, onnx.AttributeProto] = field(default_factory=dict)  # a function's
    place: str = ""
    depth: int = 0

    def inside(self, node: Node) -> "Scope":
        if self.depth == MAX_DEPTH:
            raise BadInput(f"the function {node.op} calls itself, or graphs nest too deeply")
        place = f" in {node.describe()}"
        return replace(self, values=self.values.new_child(), place=place, depth=self.depth + 1)

    def find(self, name: str) -> Value:
        if name not in self.values:
            raise BadInput(f'nothing produces "{printable(name)}", so the model is damaged')
        return self.values[name]


class Walk:
    def __init__(
        self, model: onnx.ModelProto, folder: Path, is_resized: bool, was_open: bool
    ) -> None:
        """`is_resized` says that the extents stored with inner values no longer hold, and
        `was_open` that the model came with symbolic inputs, beside which a fixed one is suspect."""
        self.nodes: list[Node] = []
        self._model = model
        self._functions = {(_domain(f.domain), f.name, f.overload): f for f in model.functions}
        self._folder = folder
        self._is_resized = is_resized
        self._was_open = was_open
        self.symbols = Symbols()
        self._visits = 0

    def run(self, variables: Container[str] = ()) -> list[Node]:
        """The initializers in `variables` are not taken for constants."""
        graph = self._model.graph
        inputs = [self.symbols.value_of(declaration.type) for declaration in graph.input]
        self.graph(graph, inputs, Scope(graph, _opsets(self._model.opset_import)), variables)
        for position, node in enumerate(self.nodes):
            node.position = position
            for value in filter(None, node.inputs):
                value.readers.append(node)
        return self.nodes

    def graph(
        self,
        graph: onnx.GraphProto,
        inputs: list[Value],
        scope: Scope,
        variables: Container[str] = (),
    ) -> list[Value]:
        scope = replace(scope, graph=graph)
        for declaration, value in zip(graph.input, inputs, strict=False):
            value.name = declaration.name
            scope.values[value.name] = value
        for tensor in graph.initializer:
            if tensor.name not in variables:
                scope.values[tensor.name] = constant_value(tensor, self._folder)
        for sparse in graph.sparse_initializer:
            name = sparse.values.name
            scope.values[name] = Value(sparse.values.data_type, list(sparse.dims), name=name)
        self._body(graph.node, [*graph.value_info, *graph.output], scope)
        results = [scope.find(output.name) for output in graph.output]
        for value in results:
            value.is_result = True
        return results

    def _body(
        self, nodes: Sequence[onnx.NodeProto], stored: Iterable[onnx.ValueInfoProto], scope: Scope
    ) -> None:
        types = {declaration.name: declaration.type for declaration in stored}
        for proto in _in_order(nodes):
            self._visits += 1
            if self._visits > MAX_VISITS:
                raise BadInput(f"the model expands to more than {MAX_VISITS} nodes")
            node = _resolve(proto, scope)
            results = iter(self._run(node, proto, scope))
            for name in proto.output:
                value = next(results, None) or Value()
                if name in types:
                    self._complete(value, types[name], node.inputs)
                if not value.is_fixed and not value.doubt:
                    value.doubt = next((v.doubt for v in node.inputs if v and v.doubt), "")
                value.producer = value.producer or node
                value.name = name
                node.outputs.append(value if name else None)
                scope.values[name] = value

    def _run(self, node: Node, proto: onnx.NodeProto, scope: Scope) -> list[Value]:
        if function := self._functions.get((node.domain, proto.op_type, proto.overload)):
            return self._call(node, function, scope.inside(node))
        self.nodes.append(node)
        graphs = [a.g for a in node.attributes.values() if a.HasField("g")]
        graphs += [graph for a in node.attributes.values() for graph in a.graphs]
        kind = (node.domain, node.op, len(graphs))
        if kind == ("", "If", 2):
            first, second = (self.graph(graph, [], scope.inside(node)) for graph in graphs)
            return [self._either(a, b) for a, b in zip(first, second, strict=False)]
        if kind == ("", "Loop", 1):
            return self._loop(node, graphs[0], scope)
        if kind == ("", "Scan", 1) and node.opset >= 9:
            return self._scan(node, graphs[0], scope)
        for graph in graphs:
            given = node.inputs if node.op == "SequenceMap" else []
            self.graph(graph, self._bind(graph, map(self._item_of, given)), scope.inside(node))
        if kind[:2] == ("", "Constant") and "value" in node.attributes:
            return [constant_value(node.attributes["value"].t, self._folder)]
        return infer(node, len(proto.output), self.symbols)

    def _call(self, node: Node, function: onnx.FunctionProto, scope: Scope) -> list[Value]:
        # An input that the caller leaves out is an empty name inside the function.
        given = dict(zip(function.input, node.inputs, strict=False))
        values = {name: value for name, value in given.items() if value}
        nodes = [_without(proto, set(function.input) - set(values)) for proto in function.node]
        scope = replace(
            scope,
            opsets=scope.opsets | _opsets(function.opset_import),
            values=ChainMap(values),
            arguments={a.name: a for a in function.attribute_proto} | node.attributes,
        )
        self._body(nodes, function.value_info, scope)
        return [scope.find(name) for name in function.output]

    def _loop(self, node: Node, body: onnx.GraphProto, scope: Scope) -> list[Value]:
        counters = [Value(onnx.TensorProto.INT64, []), Value(onnx.TensorProto.BOOL, [])]
        carried = [counters[1], *(value or Value() for value in node.inputs[2:])]
        carried, rest = self._repeat(body, counters[:1], carried, [], scope, node)
        return carried[1:] + [self._stacked(value, 0) for value in rest]

    def _scan(self, node: Node, body: onnx.GraphProto, scope: Scope) -> list[Value]:
        inputs = [value or Value() for value in node.inputs]
        states = len(inputs) - node.attributes.get("num_scan_inputs", onnx.AttributeProto()).i
        axes = iter(node.attributes.get("scan_input_axes", onnx.AttributeProto()).ints)
        slices = [_sliced(value, next(axes, 0)) for value in inputs[states:]]
        carried, rest = self._repeat(body, [], inputs[:states], slices, scope, node)
        axes = iter(node.attributes.get("scan_output_axes", onnx.AttributeProto()).ints)
        return carried + [self._stacked(value, next(axes, 0)) for value in rest]

    def _repeat(
        self,
        body: onnx.GraphProto,
        before: list[Value],
        carried: list[Value],
        after: list[Value],
        scope: Scope,
        node: Node,
    ) -> tuple[list[Value], list[Value]]:
        """Walks a loop's body until the extents that it carries hold for every trip."""
        start = len(self.nodes)
        carried = [self._either(value, value) for value in carried]
        while True:
            inputs = self._bind(body, [*before, *carried, *after])
            results = self.graph(body, inputs, scope.inside(node))
            widened = [self._either(a, b) for a, b in zip(carried, results, strict=False)]
            if list(map(_outline, widened)) == list(map(_outline, carried)):
                return widened, results[len(carried) :]
            carried = widened
            del self.nodes[start:]

    def _bind(self, graph: onnx.GraphProto, given: Iterable[Value]) -> list[Value]:
        """A subgraph's inputs, as it declares them where nothing better is known."""
        rest = iter(given)
        inputs = [replace(next(rest, Value()), readers=[], producer=None) for _ in graph.input]
        for value, declaration in zip(inputs, graph.input, strict=True):
            if value.shape is None:
                self._complete(value, declaration.type, [])
        return inputs

    def _complete(self, value: Value, stored: onnx.TypeProto, inputs: list[Value | None]) -> None:
        """Fills the gaps of inference from what the model stores."""
        claim = self.symbols.value_of(stored)
        value.element = value.element or claim.element
        if not value.element and value.container is None:
            value.container = claim.container
        if claim.shape is None:
            return
        # Making a model's input symbolic often leaves the old extents stored inside it.
        may_be_stale = self._was_open and value.shape is None and claim.is_fixed
        if self._is_resized or may_be_stale:
            claim.shape = [self.symbols.fresh() for _ in claim.shape]
        if value.shape is None:
            value.shape = claim.shape
        elif len(value.shape) == len(claim.shape) and all(v.is_fixed for v in inputs if v):
            value.shape = [
                a if a >= 0 else b for a, b in zip(value.shape, claim.shape, strict=True)
            ]
        if value.is_fixed:
            value.doubt = ""

    def _either(self, a: Value, b: Value) -> Value:
        value = Value(a.element or b.element, doubt=a.doubt or b.doubt)
        value.container = a.container if a.container == b.container else None
        if a.shape is not None and b.shape is not None and len(a.shape) == len(b.shape):
            pairs = zip(a.shape, b.shape, strict=True)
            value.shape = [m if m == n else self.symbols.fresh() for m, n in pairs]
        return value

    def _stacked(self, value: Value, axis: int) -> Value:
        if value.shape is None:
            return Value(value.element, doubt=value.doubt)
        axis %= len(value.shape) + 1
        return Value(
            value.element, [*value.shape[:axis], self.symbols.fresh(), *value.shape[axis:]]
        )

    def _item_of(self, value: Value | None) -> Value:
        if value and value.container is not None:
            return self.symbols.value_of(value.container.sequence_type.elem_type)
        return value or Value()


def _sliced(value: Value, axis: int) -> Value:
    if not value.shape:
        return Value(value.element, doubt=value.doubt)
    axis %= len(value.shape)
    return Value(value.element, value.shape[:axis] + value.shape[axis + 1 :])


def _outline(value: Value) -> list[int] | None:
    return value.shape and [max(n, -1) for n in value.shape]


def _domain(name: str) -> str:
    return "" if name == "ai.onnx" else printable(name)


def _opsets(imports: Iterable[onnx.OperatorSetIdProto]) -> dict[str, int]:
    return {_domain(entry.domain): entry.version for entry in imports}


def _without(proto: onnx.NodeProto, absent: set[str]) -> onnx.NodeProto:
    absent = absent.intersection(names_read(proto)) if absent else absent
    if not absent:
        return proto
    copy = onnx.NodeProto()
    copy.CopyFrom(proto)
    copy.input[:] = ["" if name in absent else name for name in proto.input]
    for attribute in copy.attribute:
        for graph in (attribute.g, *attribute.graphs):
            for inner in graph.node:
                inner.CopyFrom(_without(inner, absent))
    return copy


def _resolve(proto: onnx.NodeProto, scope: Scope) -> Node:
    attributes = {}
    for attribute in proto.attribute:
        if not attribute.ref_attr_name:
            attributes[attribute.name] = attribute
        elif attribute.ref_attr_name in scope.arguments:
            attributes[attribute.name] = scope.arguments[attribute.ref_attr_name]
    domain = _domain(proto.domain)
    name = printable(proto.name or next(iter(proto.output), ""))
    inputs = [scope.find(source) if source else None for source in proto.input]
    opset = scope.opsets.get(domain, 1)
    op = printable(proto.op_type)
    return Node(domain, op, opset, name, scope.place, attributes, inputs, scope.graph)


def names_read(proto: onnx.NodeProto) -> Iterator[str]:
    """By the node itself, or from inside its subgraphs."""
    yield from proto.input
    for attribute in proto.attribute:
        for graph in (attribute.g, *attribute.graphs):
            own = {i.name for i in (*graph.input, *graph.initializer)}
            own.update(name for inner in graph.node for name in inner.output)
            names = [name for inner in graph.node for name in names_read(inner)]
            yield from {*names, *(output.name for output in graph.output)} - own


def _in_order(nodes: Sequence[onnx.NodeProto]) -> Sequence[onnx.NodeProto]:
    """ONNX asks for producers before readers, but runtimes accept any order."""
    producers = {name: i for i, node in enumerate(nodes) for name in node.output if name}
    needs = {
        i: sorted(producers[name] for name in names_read(node) if name in producers)
        for i, node in enumerate(nodes)
    }
    if all(j < i for i, earlier in needs.items() for j in earlier):
        return nodes
    try:
        return [nodes[i] for i in graphlib.TopologicalSorter(needs).static_order()]
    except graphlib.CycleError as error:
        raise BadInput("its nodes form a cycle, so the model is damaged") from error
