"""A model as the walk sees it: nodes joined by values, with functions and subgraphs laid flat."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy.typing as npt
import onnx

Array = npt.NDArray[Any]

# A negative extent stands for one that is known only at run time, and equal ones are the same
# extent. They lie far below any number that a model would compute with.
Shape = list[int]
FIRST_SYMBOL = -(1 << 60)


class BadInput(Exception):
    """The model or a flag is at fault."""


def printable(text: str | bytes, limit: int = 120) -> str:
    """Text from a model, safe for a terminal and a comment. Protobuf gives bad UTF-8 as bytes."""
    if isinstance(text, bytes):
        text = text.decode(errors="backslashreplace")
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return shown + "..." * (len(text) > limit)


class Symbols:
    def __init__(self) -> None:
        self._last = FIRST_SYMBOL
        self._named: dict[str, int] = {}
        self._shifts: dict[int, tuple[int, int]] = {}  # a symbol as another one plus a number
        self._shifted: dict[tuple[int, int], int] = {}

    def fresh(self) -> int:
        self._last -= 1
        return self._last

    def plus(self, extent: int, number: int) -> int:
        """The same symbol comes back when what a Pad has added is taken away again by a window."""
        if extent >= 0:
            return extent + number
        base, shift = self._shifts.get(extent, (extent, 0))
        if shift + number == 0:
            return base
        symbol = self._shifted.setdefault((base, shift + number), self.fresh())
        self._shifts[symbol] = base, shift + number
        return symbol

    def model_names(self) -> dict[int, str]:
        return {n: name for name, n in self._named.items() if name != f"poolgen{n}"}

    def value_of(self, declared: onnx.TypeProto) -> Value:
        if declared.WhichOneof("value") not in (None, "tensor_type"):
            return Value(container=declared)
        tensor = declared.tensor_type
        shape = [self._extent_of(dim) for dim in tensor.shape.dim]
        return Value(tensor.elem_type, shape if tensor.HasField("shape") else None)

    def type_of(self, value: Value) -> onnx.TypeProto:
        if value.container is not None:
            return value.container
        dims = [n if n >= 0 else self._name_of(n) for n in value.shape or []]
        shape = None if value.shape is None else dims
        return onnx.helper.make_tensor_type_proto(value.element, shape)

    def _name_of(self, symbol: int) -> str:
        self._named[f"poolgen{symbol}"] = symbol
        return f"poolgen{symbol}"

    def _extent_of(self, dim: onnx.TensorShapeProto.Dimension) -> int:
        if dim.HasField("dim_value") and dim.dim_value >= 0:
            return int(dim.dim_value)
        if dim.dim_param in ("", "?"):
            return self.fresh()
        return self._named.setdefault(dim.dim_param, self.fresh())


@dataclass(eq=False)
class Value:
    element: int = 0  # ONNX's number for the type; 0 where it is unknown
    shape: Shape | None = None
    container: onnx.TypeProto | None = None  # the type of a sequence, a map or an optional
    data: Array | None = None  # of a small constant
    has_symbols: bool = False  # whether `data` holds extents that are not known
    doubt: str = ""  # what stopped inference on the way here
    producer: Node | None = None
    readers: list[Node] = field(default_factory=list)
    is_result: bool = False  # of a graph
    name: str = ""
    tensor: onnx.TensorProto | None = None  # of a constant of any size

    def source(self, *ops: str) -> Node | None:
        """The producer, if it is one of these standard operators."""
        node = self.producer
        return node if node and not node.domain and node.op in ops else None

    def is_private_to(self, *nodes: Node) -> bool:
        return not self.is_result and all(reader in nodes for reader in self.readers)

    @property
    def is_fixed(self) -> bool:
        return self.shape is not None and all(n >= 0 for n in self.shape)

    @property
    def constant(self) -> Array | None:
        return None if self.has_symbols else self.data


@dataclass(eq=False)
class Node:
    domain: str
    op: str
    opset: int
    name: str
    place: str  # such as ` in If "choose"`
    attributes: dict[str, onnx.AttributeProto]
    inputs: list[Value | None]
    graph: onnx.GraphProto  # that holds it, or holds the call of its function
    outputs: list[Value | None] = field(default_factory=list)
    position: int = 0  # in an order that has producers before their readers

    def output(self, index: int) -> Value | None:
        return self.outputs[index] if index < len(self.outputs) else None

    def input(self, index: int) -> Value | None:
        return self.inputs[index] if index < len(self.inputs) else None

    def get(self, name: str, default: Any = None) -> Any:
        if name not in self.attributes:
            return default
        value = onnx.helper.get_attribute_value(self.attributes[name])
        return printable(value) if isinstance(value, bytes) else value

    def describe(self) -> str:
        kind = f"{self.domain}.{self.op}" if self.domain else self.op
        return f'{kind} "{self.name}"{self.place}'
