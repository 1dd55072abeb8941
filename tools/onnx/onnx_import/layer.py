"""A layer: the nodes of a model that one kernel computes, and that kernel's problem."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import onnx

from onnx_import.graph import Node, Shape, Value, printable

TYPES = {
    onnx.TensorProto.FLOAT: "f32",
    onnx.TensorProto.FLOAT16: "f16",
    onnx.TensorProto.BFLOAT16: "bf16",
    onnx.TensorProto.DOUBLE: "f64",
    onnx.TensorProto.UINT8: "u8",
    onnx.TensorProto.INT8: "i8",
}
FLOATS = {element for element, name in TYPES.items() if "f" in name}
CHANNELS_FIRST = {3: "ncw", 4: "nchw", 5: "ncdhw"}
CHANNELS_LAST = {3: "nwc", 4: "nhwc", 5: "ndhwc"}

Keys = dict[str, Any]
T = TypeVar("T")


class Unsupported(Exception):
    """Why a node cannot be taken."""


@dataclass
class Layer:
    node: Node
    op: str = ""  # empty if the node cannot be taken, and `remark` then says why
    keys: Keys = field(default_factory=dict)
    operands: dict[str, Value] = field(default_factory=dict)  # by the problem's names for them
    # The axes of the model's tensor that an expression's operand lacks, or the axes of the kernel's
    # y that the model's lacks. All have the extent 1.
    omitted_axes: dict[str, list[int]] = field(default_factory=dict)
    parts: list[Node] = field(default_factory=list)  # the other nodes whose work the kernel does
    levels: Value | None = None  # for a pyramid: the level that the model gives each box
    boxes: int | None = None
    remark: str = ""
    discrepancy: str = ""  # how ONNX Runtime departs from the problem here, if it may

    @property
    def problem(self) -> str:
        keys = (f"{key}={_spelling(value)}" for key, value in self.keys.items())
        return " ".join([self.op, *keys]) if self.op else ""

    @property
    def layout(self) -> str:
        return str(self.keys.get("layout", CHANNELS_FIRST[len(self.keys["shape"])]))

    def notes(self) -> list[str]:
        """What else the kernel takes in, and which of the model's tensors each operand is."""
        parts = sorted(self.parts, key=lambda part: part.position)
        if not parts:
            return []
        names = [f'{part.op} "{part.name}"' for part in parts]
        notes = [f"with {', '.join(names)}"]
        for name, value in self.operands.items():
            is_widened = name.startswith(("pre", "post")) and TYPES.get(value.element) not in _WIDE
            widened = f", as {'f64' if self.keys['dtype'] == 'f64' else 'f32'}" * is_widened
            notes.append(f'{name} is "{printable(value.name)}"{widened}')
        return notes


_WIDE = ("f32", "f64")


def _spelling(value: Any) -> str:
    return "x".join(map(str, value)) if isinstance(value, list) else str(value)


def new_layer(node: Node, op: str, keys: Keys, x: Value | None = None) -> Layer:
    """`x` is the node's first input, unless it is given."""
    x = x or node.input(0) or Value()
    if not x.element:
        raise Unsupported(f"its input's type is unknown; {x.doubt or 'the model does not give it'}")
    if x.element not in TYPES:
        known = x.element in onnx.TensorProto.DataType.values()
        name = onnx.TensorProto.DataType.Name(x.element).lower() if known else x.element
        raise Unsupported(f"its input's type, {name}, is not one of {', '.join(TYPES.values())}")
    keys = {"shape": open_sizes(input_shape(node, x)), "dtype": TYPES[x.element]} | keys
    layer = Layer(node, op, keys, {"x": x, "y": node.output(0) or Value()})
    if not x.is_fixed and x.doubt:
        layer.remark = f"some extents are left to run time, as {x.doubt}"
    return layer


def open_sizes(shape: Shape) -> list[int | str]:
    return [n if n >= 0 else "?" for n in shape]


def input_shape(node: Node, x: Value | None = None) -> Shape:
    x = x or node.input(0) or Value()
    shape = x.shape
    if shape is None and "kernel_shape" in node.attributes:
        shape = [-1] * (2 + len(sizes(node, "kernel_shape")))
    elif shape is None and "roi" in node.op.lower():
        shape = [-1] * 4
    if shape is None:
        raise Unsupported(f"its input's rank is unknown; {x.doubt or 'give it with --shape'}")
    if len(shape) not in CHANNELS_LAST:
        raise Unsupported(f"its input has {len(shape)} axes, and poolgen takes 3 to 5")
    return shape


def attribute(node: Node, name: str, default: T) -> T:
    value: T = node.get(name, default)
    if not isinstance(value, (int, float) if isinstance(default, float) else type(default)):
        raise Unsupported(f"its attribute {name} has the wrong type")
    return value


def sizes(node: Node, name: str, count: int | None = None, default: int | None = None) -> list[int]:
    found: list[int] = attribute(node, name, [])
    if not found and count and default is not None:
        return [default] * count
    if not found or len(found) != (count or len(found)) or {type(n) for n in found} != {int}:
        raise Unsupported(f"its attribute {name} must list {count or 'some'} integers")
    return found


def choice(node: Node, name: str, default: str, options: dict[str, Keys]) -> Keys:
    word = attribute(node, name, default) or default
    if word not in options:
        raise Unsupported(f'its attribute {name} is "{word}", not one of {", ".join(options)}')
    return options[word]
