"""The expected results of large overlapping windows, on which PyTorch's pooling would take minutes.

A window is reduced along one axis at a time, by PyTorch's elementwise operators. Windows of twice
the length are made from pairs of shorter ones, so an axis takes a few passes at any window size.
"""

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from peers import torch_ops
from peers.problem import Problem

Combine = Callable[[Tensor, Tensor], Tensor]
_MOST_DIRECT_TAPS = 2e7


def _slide(x: Tensor, axis: int, size: int, combine: Combine) -> Tensor:
    """Combines every run of `size` elements, from runs whose lengths are the bits of `size`."""
    count, done, result = x.shape[axis] - size + 1, 0, None
    for bit in range(size.bit_length()):
        if bit:
            half = 1 << (bit - 1)
            length = x.shape[axis] - half
            x = combine(x.narrow(axis, 0, length), x.narrow(axis, half, length))
        if size >> bit & 1:
            part = x.narrow(axis, done, count)
            result = part if result is None else combine(result, part)
            done += 1 << bit
    return result


def _reduce(problem: Problem, x: Tensor, combine: Combine, padding: float) -> Tensor:
    x = functional.pad(x, [pad for pad in problem.pad[::-1] for _ in range(2)], value=padding)
    for axis, (size, stride) in enumerate(zip(problem.kernel, problem.stride, strict=True), 2):
        x = _slide(x, axis, size, combine)[(slice(None),) * axis + (slice(None, None, stride),)]
    return x


def _max_with_indices(problem: Problem, x: Tensor) -> tuple[Tensor, Tensor]:
    """Each element becomes one integer that orders by value, and then by lower index."""
    bits = (x.detach() + 0.0).view(torch.int32).long()  # the sum turns -0 into 0
    order = torch.where(bits < 0, bits ^ 0x7FFFFFFF, bits)
    last = math.prod(problem.spatial) - 1
    keys = (order << 31) + torch.arange(last, -1, -1).view(problem.spatial)
    indices = last - (_reduce(problem, keys, torch.maximum, -(2**62)) & (2**31 - 1))
    return x.flatten(2).gather(2, indices.flatten(2)).view(indices.shape), indices


def separable(problem: Problem) -> torch_ops.Forward:
    """For max and avg, without dilation or a ceiling, on f32 data that has no NaN."""
    if problem.op == "max" and (problem.indices or problem.backward):
        return lambda x: _max_with_indices(problem, x)
    if problem.op == "max" and problem.dtype == "u8":
        return lambda x: _reduce(problem, x.byte(), torch.maximum, 0)
    if problem.op == "max":
        return lambda x: _reduce(problem, x, torch.maximum, -math.inf)
    if problem.divisor == "valid":
        taps = _reduce(problem, torch.ones(1, 1, *problem.spatial), torch.add, 0)
        return lambda x: _reduce(problem, x, torch.add, 0) / taps
    return lambda x: _reduce(problem, x, torch.add, 0) / math.prod(problem.kernel)


def oracle(problem: Problem) -> torch_ops.Forward:
    """PyTorch's own operator wherever that is quick."""
    overlap = math.prod(problem.kernel) / math.prod(problem.stride)
    is_slow = overlap > 4 and overlap * math.prod(problem.shape) > _MOST_DIRECT_TAPS
    is_plain = not (
        problem.is_dilated or problem.ceil_mode or problem.is_global or problem.dtype == "f64"
    )
    if is_slow and is_plain and problem.op in ("max", "avg"):
        return separable(problem)
    return torch_ops.forward(problem)
