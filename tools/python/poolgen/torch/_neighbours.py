"""Finds the elementwise nodes before and after a pool that its kernel can compute as well."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, fx
from torch._subclasses.fake_tensor import unset_fake_temporarily
from torch.fx.experimental.symbolic_shapes import statically_known_true, sym_eq

from poolgen.torch._expressions import Expression, Fusion

aten, prims = torch.ops.aten, torch.ops.prims

# Within a problem line's limits, even if every number needs all its digits.
_MOST_TERMS = 48
_MOST_OPERANDS = 8


class Block(NamedTuple):
    inputs: list[fx.Node]  # x, and then the further operands
    fusion: Fusion | None
    last: fx.Node | None  # the node whose value the kernel writes
    nodes: list[fx.Node]  # those that the kernel makes needless


def _operation(name: str) -> Callable[..., Expression]:
    return lambda *arguments: (name, *arguments)


def _power(base: Expression, exponent: Expression) -> Expression:
    return {1: base, 2: ("*", base, base), 0.5: ("sqrt", base)}.get(exponent)


# Each takes its arguments' expressions, and may return None. True and false are 1 and 0.
_TRANSLATIONS: dict[Any, Callable[..., Expression]] = {
    **{
        getattr(aten, name): _operation(symbol)
        for name, symbol in {
            "add": "+",
            "sub": "-",
            "mul": "*",
            "div": "/",
            "lt": "<",
            "le": "<=",
            "gt": ">",
            "ge": ">=",
            "eq": "==",
            "ne": "!=",
            "minimum": "min",
            "maximum": "max",
            "clamp_max": "min",
            "clamp_min": "max",
        }.items()
    },
    **{
        getattr(aten, name): _operation(name)
        for name in ("abs", "sqrt", "exp", "log", "sigmoid", "relu", "where")
    },
    aten.neg: lambda a: ("*", -1.0, a),
    aten.reciprocal: lambda a: ("/", 1.0, a),
    aten.rsqrt: lambda a: ("/", 1.0, ("sqrt", a)),
    aten.pow: _power,
    aten.bitwise_and: _operation("min"),
    aten.bitwise_or: _operation("max"),
    aten.bitwise_not: lambda a: ("-", 1.0, a),
}
_LOGICAL = (aten.bitwise_and, aten.bitwise_or, aten.bitwise_not)
_TESTS = (aten.lt, aten.le, aten.gt, aten.ge, aten.eq, aten.ne)


def around(pool: fx.Node, source: fx.Node) -> Block:
    """`pool` reads `source`, and none of its indices is used."""
    plain = Block([source], None, None, [])
    y = pool if isinstance(pool.meta["val"], Tensor) else next(u for u in pool.users if u.users)
    if y.meta["val"].dtype not in (torch.float32, torch.float64):
        return plain
    search = _Search(pool, source, y)
    search.extend_after()
    search.extend_before()
    return search.block() if search.before or search.after else plain


class _Search:
    def __init__(self, pool: fx.Node, source: fx.Node, y: fx.Node) -> None:
        self.pool, self.source, self.y = pool, source, y
        self.dtype = y.meta["val"].dtype
        self.places = {node: place for place, node in enumerate(pool.graph.nodes)}
        self.x = source  # what the kernel reads
        self.before: list[fx.Node] = []
        self.after: list[fx.Node] = []

    def extend_after(self) -> None:
        """Takes the most nodes that follow y, such that only the last one's value is needed."""
        taken = [self.y]
        while users := {user for node in taken for user in node.users} - set(taken):
            node = min(users, key=self.places.__getitem__)
            if not self._is_elementwise(node, self.y):
                return
            taken.append(node)
            if all(user in taken for inner in taken[:-1] for user in inner.users):
                self._try(self.x, self.before, taken[1:])

    def extend_before(self) -> None:
        """Takes the most nodes that lead to the pool, such that nothing else needs their values."""
        taken: list[fx.Node] = []
        node = self.source
        while self._is_elementwise(node, self.source):
            readers = {self.pool, *taken, *(self.after if node is self.source else [])}
            if not readers.issuperset(node.users):
                return
            taken.append(node)
            images = [
                leaf
                for inner in taken
                for leaf in inner.all_input_nodes
                if leaf not in taken and _same_shape(leaf, self.source) and _constant(leaf) is None
            ]
            if not images:
                return
            node = max(images, key=self.places.__getitem__)
            self._try(node, list(taken), self.after)

    def _try(self, x: fx.Node, before: list[fx.Node], after: list[fx.Node]) -> None:
        previous = self.x, self.before, self.after
        self.x, self.before, self.after = x, before, after
        try:
            self.block()
        except _Inexpressible:
            self.x, self.before, self.after = previous

    def _is_elementwise(self, node: fx.Node, like: fx.Node) -> bool:
        packet = getattr(node.target, "overloadpacket", None)
        if node.kwargs or not (packet in _TRANSLATIONS or packet is prims.convert_element_type):
            return False
        # Arithmetic on flags saturates in PyTorch, and would not here.
        kinds = [torch.bool] if packet in (*_LOGICAL, *_TESTS) else [self.dtype]
        return node.meta["val"].dtype in kinds and _same_shape(node, like)

    def block(self) -> Block:
        operands: list[fx.Node] = []
        last = self.after[-1] if self.after else self.y
        if self.x.meta["val"].dtype != self.dtype:
            raise _Inexpressible
        pre = self._express(self.source, {self.x: "x"}, self.before, operands)
        named = {self.y: "y"} | ({self.source: "x"} if _same_shape(self.source, self.y) else {})
        post = self._express(last, named, self.after, operands)
        if len(operands) > _MOST_OPERANDS or max(_terms(pre), _terms(post)) > _MOST_TERMS:
            raise _Inexpressible
        rank = self.y.meta["val"].dim()
        axes = tuple(_varying_axes(node.meta["val"], rank) for node in operands)
        fusion = Fusion(pre, post, axes, last.meta["val"].dtype == torch.bool)
        results = [self.y] if self.y is self.pool else list(self.pool.users)
        return Block([self.x, *operands], fusion, last, [*self.before, *results, *self.after])

    def _express(
        self,
        root: fx.Node,
        named: dict[fx.Node, str],
        inner: list[fx.Node],
        operands: list[fx.Node],
    ) -> Expression:
        """Adds to `operands` those that it meets. The two sides never share one, since the same
        axis may have two lengths."""
        known: dict[fx.Node, Expression] = dict(named)

        def express(item: Any) -> Expression:
            if (number := _constant(item)) is not None:
                return number
            if not isinstance(item, fx.Node):
                raise _Inexpressible
            if item not in known:
                known[item] = translate(item) if item in inner else operand(item)
            return known[item]

        def translate(node: fx.Node) -> Expression:
            packet = node.target.overloadpacket
            if packet is prims.convert_element_type:
                return express(node.args[0])
            result = _TRANSLATIONS[packet](*map(express, node.args))
            if result is None or _terms(result) > _MOST_TERMS:
                raise _Inexpressible
            return result

        def operand(node: fx.Node) -> Expression:
            value = node.meta["val"]
            is_fit = isinstance(value, Tensor) and value.dtype == self.dtype and value.is_cpu
            if not is_fit or node in self.before:
                raise _Inexpressible
            operands.append(node)
            return (len(operands) - 1,)

        return express(root)


class _Inexpressible(Exception):
    pass


def _constant(item: Any) -> float | None:
    """The value of a number, or of a tensor that is filled with one, if a line can hold it."""
    if isinstance(item, fx.Node) and item.target is aten.full.default:
        dtype, item = item.meta["val"].dtype, item.args[1]
        if isinstance(item, (int, float)):
            with unset_fake_temporarily():  # the tensor's type may round the number
                item = torch.tensor(item, dtype=torch.float64, device="cpu").to(dtype).item()
    if isinstance(item, (int, float)) and (item == 0 or 1e-30 < abs(item) < 1e30):
        return float(item)
    return None


def _same_shape(one: fx.Node, other: fx.Node) -> bool:
    a, b = one.meta.get("val"), other.meta["val"]
    return (
        isinstance(a, Tensor)
        and a.dim() == b.dim()
        and statically_known_true(sym_eq(a.shape, b.shape))
    )


def _varying_axes(value: Tensor, rank: int) -> tuple[int, ...]:
    first = rank - value.dim()
    return tuple(
        first + axis for axis, n in enumerate(value.shape) if not statically_known_true(n == 1)
    )


def _terms(expression: Expression) -> int:
    return 1 + sum(map(_terms, expression[1:])) if isinstance(expression, tuple) else 1
