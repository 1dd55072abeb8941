"""The elementwise work that a kernel does before and after its window."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import torch
from torch import Tensor

from poolgen.torch import _stock
from poolgen.torch._layer import Layer

# A number, "x", "y", an operand's place in the list as (place,), or (operation, *arguments).
Expression: TypeAlias = Any


def _test(compare: Callable[[Tensor, Tensor], Tensor]) -> Callable[[Tensor, Tensor], Tensor]:
    return lambda a, b: compare(a, b).to(a.dtype)


# By their names in a problem line.
_OPERATIONS: dict[str, Callable[..., Tensor]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "<": _test(operator.lt),
    "<=": _test(operator.le),
    ">": _test(operator.gt),
    ">=": _test(operator.ge),
    "==": _test(operator.eq),
    "!=": _test(operator.ne),
    "min": torch.minimum,
    "max": torch.maximum,
    "abs": torch.abs,
    "sqrt": torch.sqrt,
    "exp": torch.exp,
    "log": torch.log,
    "sigmoid": torch.sigmoid,
    "relu": torch.relu,
    "where": lambda test, a, b: torch.where(test != 0, a, b),
}


class Fusion(NamedTuple):
    pre: Expression
    post: Expression
    # The axes along which each further operand varies, such as (1,) for the channels. The operands
    # are in order of first appearance, and are passed in any shape that broadcasts.
    axes: tuple[tuple[int, ...], ...]
    gives_flags: bool  # y is 0 or 1, in bytes

    def keys(self, layer: Layer) -> dict[str, str]:
        letters = "nc" + "dhw"[-layer.rank :]
        operands = [
            f"v{place}[{','.join(letters[axis] for axis in _stored_order(layer, axes))}]"
            for place, axes in enumerate(self.axes)
        ]
        keys = {"out_dtype": "u8"} if self.gives_flags else {}
        for key, expression, plain in (("pre", self.pre, "x"), ("post", self.post, "y")):
            if expression != plain:
                keys[key] = "{" + _text_of(expression, operands) + "}"
        return keys

    def dense(self, layer: Layer, operands: Sequence[Tensor]) -> list[Tensor]:
        """The further operands as the kernel reads them."""
        results = []
        for operand, axes in zip(operands, self.axes, strict=True):
            full = operand[(None,) * (layer.rank + 2 - operand.dim())]
            stored = full.permute(_stored_order(layer, range(full.dim())))
            stored = stored.resolve_neg().contiguous()
            stored = stored.view([full.size(axis) for axis in _stored_order(layer, axes)])
            # The binding moves the second axis of every such tensor to the end.
            results.append(
                stored.movedim(-1, 1) if layer.channels_last and len(axes) > 2 else stored
            )
        return results

    def in_pytorch(self, layer: Layer, inputs: Sequence[Tensor]) -> Tensor:
        x = _value_of(self.pre, {"x": inputs[0]}, inputs)
        y = _value_of(self.post, {"x": x, "y": _stock.window(layer, x)}, inputs)
        return y.to(torch.uint8) if self.gives_flags else y


def _stored_order(layer: Layer, axes: Sequence[int]) -> list[int]:
    return sorted(axes, key=lambda axis: layer.channels_last and axis == 1)


def _text_of(expression: Expression, operands: Sequence[str]) -> str:
    if not isinstance(expression, tuple):
        return expression if isinstance(expression, str) else f"({expression!r})"
    head, *rest = expression
    if not rest:
        return operands[head]
    arguments = [_text_of(argument, operands) for argument in rest]
    return f"{head}({','.join(arguments)})" if head.isalpha() else f"({head.join(arguments)})"


def _value_of(expression: Expression, named: dict[str, Tensor], inputs: Sequence[Tensor]) -> Tensor:
    if isinstance(expression, str):
        return named[expression]
    if not isinstance(expression, tuple):
        return inputs[0].new_tensor(expression)
    head, *rest = expression
    if not rest:
        return inputs[1 + head]
    return _OPERATIONS[head](*[_value_of(argument, named, inputs) for argument in rest])
