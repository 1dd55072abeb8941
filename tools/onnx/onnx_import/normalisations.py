"""Tells the reductions inside a spelled-out normalisation or softmax from those that pool."""

from onnx_import.constants import number_of
from onnx_import.graph import Node, Value

_ARITHMETIC = {
    *("Add", "Cast", "Clip", "Div", "Expand", "Max", "Mul", "Neg", "Pow", "Reciprocal", "Relu"),
    *("Reshape", "Sqrt", "Sub", "Unsqueeze"),
}
_TOWARDS_A_SQUARE = ("Cast", "Mul", "Pow", "Sub")
_MOST_STEPS = 4


def is_statistic(node: Node) -> bool:
    """Whether the reduction's result serves only to normalise the tensor that it was taken of."""
    x, y = node.input(0), node.output(0)
    if not x or not y or not (steps := _steps_back(x, y)):
        return False
    if node.op == "ReduceMax":
        shifted = (reader.output(0) or Value() for reader in y.readers)
        return steps == {"Sub"} and all({r.op for r in v.readers} == {"Exp"} for v in shifted)
    if _is_variance(node):
        return True
    readers = x.readers
    for _ in range(_MOST_STEPS):
        outputs = (reader.output(0) for reader in readers if reader.op in _TOWARDS_A_SQUARE)
        readers = list({reader for value in outputs if value for reader in value.readers})
        if node.op == "ReduceMean" and any(map(_is_variance, readers)):
            return True
    return False


def _is_variance(node: Node) -> bool:
    x, y = node.input(0), node.output(0)
    if node.op not in ("ReduceMean", "ReduceSum") or not x or not y:
        return False
    power, product = x.source("Pow"), x.source("Mul")
    is_square = (power and number_of(power.input(1)) == 2) or (
        product and product.input(0) is product.input(1)
    )
    return bool(is_square and _steps_back(x, y) & {"Sqrt", "Pow"})


def _steps_back(x: Value, y: Value) -> set[str]:
    """The operators by which y is applied to x, or nothing if y also goes anywhere else."""
    family = [x]
    while len(family) <= _MOST_STEPS and (source := family[-1].source(*_TOWARDS_A_SQUARE)):
        family.append(source.input(0) or Value())
    centred = [r.output(0) for value in family for r in value.readers if r.op == "Sub"]
    whole = {*family, *filter(None, centred)}
    steps: set[str] = set()
    pending, seen = [y], {y}
    while pending:
        value = pending.pop()
        if value.is_result or not value.readers:
            return set()
        for reader in value.readers:
            result = reader.output(0)
            if reader.op not in _ARITHMETIC or not result:
                return set()
            steps.add(reader.op)
            if whole.isdisjoint(reader.inputs) and result not in seen:
                seen.add(result)
                pending.append(result)
    return steps
