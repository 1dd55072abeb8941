"""ONNX's elementwise operators, written in the expressions of `pre` and `post`."""

import re

import onnx

from onnx_import.constants import number_of
from onnx_import.graph import Node, Shape, Value
from onnx_import.layer import FLOATS, TYPES, Unsupported, attribute

BOOL = onnx.TensorProto.BOOL

# {0} is the first input, and {alpha} an attribute. A truth value is 0 or 1.
_FORMULAS = {
    "Abs": "abs({0})",
    "Add": "{0} + {1}",
    "And": "{0} * {1}",
    "BatchNormalization": "({0} - {3}) * ({1} / sqrt({4} + {epsilon})) + {2}",
    "Cast": "{0}",
    "Clip": "{0}",
    "Div": "{0} / {1}",
    "Equal": "{0} == {1}",
    "Exp": "exp({0})",
    "Greater": "{0} > {1}",
    "GreaterOrEqual": "{0} >= {1}",
    "HardSigmoid": "clamp({0} * {alpha} + {beta}, 0, 1)",
    "HardSwish": "{0} * clamp({0} / 6 + 0.5, 0, 1)",
    "Identity": "{0}",
    "IsNaN": "{0} != {0}",
    "LeakyRelu": "where({0} < 0, {0} * {alpha}, {0})",
    "Less": "{0} < {1}",
    "LessOrEqual": "{0} <= {1}",
    "Log": "log({0})",
    "Max": "max({0}, {1})",
    "Mean": "{0} + {1}",
    "Min": "min({0}, {1})",
    "Mul": "{0} * {1}",
    "Neg": "-{0}",
    "Not": "1 - {0}",
    "Or": "max({0}, {1})",
    "Pow": "pow({0}, {1})",
    "PRelu": "where({0} < 0, {0} * {1}, {0})",
    "Reciprocal": "1 / {0}",
    "Relu": "relu({0})",
    "Sigmoid": "sigmoid({0})",
    "Softsign": "{0} / (1 + abs({0}))",
    "Sqrt": "sqrt({0})",
    "Sub": "{0} - {1}",
    "Sum": "{0} + {1}",
    "Swish": "{0} * sigmoid({0} * {alpha})",
    "ThresholdedRelu": "where({0} > {alpha}, {0}, 0)",
    "Where": "where({0}, {1}, {2})",
    "Xor": "{0} != {1}",
}
_DEFAULTS = {
    "BatchNormalization": {"epsilon": 1e-5},
    "HardSigmoid": {"alpha": 0.2, "beta": 0.5},
    "LeakyRelu": {"alpha": 0.01},
    "Swish": {"alpha": 1.0},
    "ThresholdedRelu": {"alpha": 1.0},
}
_TAKE_ANY_NUMBER = ("Max", "Mean", "Min", "Sum")
# Arithmetic on integers wraps round, but these only choose among their inputs.
_CHOOSE = ("Clip", "Identity", "Max", "Min", "Relu", "Where")
_FLOAT_MAX = 3.4028234e38


def is_elementwise(node: Node, shape: Shape, is_f64: bool) -> bool:
    """Whether an expression over tensors of this shape can do the node's work."""
    result = node.output(0)
    # Before opset 7, operators had their own rules for broadcasting.
    if node.domain or node.op not in _FORMULAS or node.opset < 7 or node.get("training_mode"):
        return False
    if not result or result.shape != shape or any(node.outputs[1:]) or not node.input(0):
        return False
    wide = {onnx.TensorProto.DOUBLE}
    types = {BOOL, *(wide if is_f64 else TYPES.keys() - wide)}
    if node.op == "Cast":
        exact = {BOOL, onnx.TensorProto.FLOAT, *wide, *(v.element for v in node.inputs if v)}
        if result.element not in exact:
            return False
    elif result.element not in {BOOL, *FLOATS} and node.op not in _CHOOSE:
        return False
    return result.element in types and all(
        axes_of(node, index, shape) is not None
        and (value.element in types or number_of(value) is not None)
        for index, value in enumerate(node.inputs)
        if value
    )


def axes_of(node: Node, index: int, shape: Shape) -> list[int | None] | None:
    """For each axis of an input, the axis of `shape` that it runs along, or None where it is
    broadcast. None if that is not known until run time."""
    own = (node.input(index) or Value()).shape
    if own is None or len(own) > len(shape):
        return None
    first = 1 if node.op == "BatchNormalization" and index > 0 else len(shape) - len(own)
    if any(n != 1 and shape[first + i : first + i + 1] != [n] for i, n in enumerate(own)):
        return None
    return [None if n == 1 else first + i for i, n in enumerate(own)]


def used_inputs(node: Node) -> list[int]:
    """Leaves out those that are absent, and the bounds of a Clip that bound nothing."""
    return [
        index
        for index, value in enumerate(node.inputs)
        if value and not (node.op == "Clip" and index > 0 and _is_no_bound(index, number_of(value)))
    ]


def literal(number: float) -> str:
    return f"({number!r})" if number < 0 else repr(abs(number))


def formula(node: Node, inputs: dict[int, str]) -> str:
    """`inputs` has the text of each of `used_inputs`. The result can stand wherever a name can."""
    defaults = _DEFAULTS.get(node.op, {})
    named = {name: literal(attribute(node, name, value)) for name, value in defaults.items()}
    terms = list(inputs.values())
    if node.op == "Clip":
        text = _clip(node, inputs)
    elif node.op == "Cast" and node.get("to") == BOOL:
        text = f"{terms[0]} != 0"
    elif node.op in _TAKE_ANY_NUMBER:
        text = terms[0]
        for term in terms[1:]:
            text = _FORMULAS[node.op].format(text, term)
        if node.op == "Mean":
            text = f"({text}) / {len(terms)}"
    else:
        try:
            text = _FORMULAS[node.op].format(*terms, **named)
        except IndexError as error:
            raise Unsupported(f"{node.describe()} lacks an input") from error
    return text if re.fullmatch(r"\w+", text) else f"({text})"


def _is_no_bound(index: int, bound: float | None) -> bool:
    return bound is not None and (-bound if index == 1 else bound) >= _FLOAT_MAX


def _clip(node: Node, inputs: dict[int, str]) -> str:
    inputs = dict(inputs)
    for index, name in (1, "min"), (2, "max"):
        if name in node.attributes and not _is_no_bound(index, bound := attribute(node, name, 0.0)):
            inputs[index] = literal(bound)
    function = {(0,): "", (0, 1): "max", (0, 2): "min"}.get(tuple(inputs), "clamp")
    return f"{function}({', '.join(inputs.values())})"
