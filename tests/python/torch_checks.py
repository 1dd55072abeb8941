"""Compares a module of poolgen's with the one that it stands in for."""

import copy
import unittest
import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils import _pytree as pytree

import poolgen.torch
from poolgen.torch import _kernels


def converted(module: nn.Module) -> nn.Module:
    return poolgen.torch.convert(copy.deepcopy(module))


def last(x: Tensor) -> Tensor:
    """The same values, stored channels last."""
    return x.movedim(1, -1).contiguous().movedim(-1, 1)


def boxes(count: int, side: float) -> Tensor:
    """Of sizes from a few pixels to the whole image."""
    corners = torch.rand(count, 2) * side / 2
    return torch.cat([corners, corners + side ** torch.rand(count, 1)], 1)


def run(module: Callable[..., Any], inputs: Any, sources: list[Tensor]) -> list[Tensor]:
    """The outputs, and then the gradients of those `sources` that want one."""
    outputs = pytree.tree_leaves(module(*inputs))
    wanted = [x for x in sources if x.requires_grad]
    if not wanted:
        return list(outputs)
    y = outputs[0]
    dy = torch.randint(1, 8, y.shape, generator=torch.Generator().manual_seed(1)).to(y.dtype)
    return [*outputs, *torch.autograd.grad(y, wanted, dy)]


def kernels_run(step: Callable[[], Any]) -> list[str]:
    """The line of each kernel that a step runs, as the profiler shows it."""
    with torch.profiler.profile() as profile:
        step()
    names = [event.name.removeprefix("poolgen::") for event in profile.events()]
    return [name for name in names if " shape=" in name]


class TorchCase(unittest.TestCase):
    """Starts with no kernel in use, and fails on any fallback that a test does not expect."""

    def setUp(self) -> None:
        torch.manual_seed(0)
        poolgen.torch.use_tuning(None)
        poolgen.torch.always_use_kernels()
        self.addCleanup(poolgen.torch.always_use_kernels, False)
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error", poolgen.torch.FallbackWarning)

    def check(
        self, theirs: nn.Module, *inputs: Any, ours: Any = None, atol: float | None = None
    ) -> None:
        tensors = [leaf for leaf in pytree.tree_leaves(inputs) if isinstance(leaf, Tensor)]
        module = converted(theirs) if ours is None else ours
        for forget in _kernels.forgetters:
            forget()
        actual = run(module, inputs, tensors)
        self.assertTrue(_kernels._calls or not tensors[0].numel(), "poolgen was not called")
        if ours is None:
            again = run(module, inputs, tensors)  # by the route that the first call has remembered
            torch.testing.assert_close(
                again, actual, rtol=0, atol=0, equal_nan=True, check_stride=True
            )
        expected = run(theirs, inputs, tensors)
        tolerance = {} if atol is None else {"atol": atol, "rtol": 1e-5}
        torch.testing.assert_close(actual, expected, equal_nan=True, **tolerance)
        self.assertEqual(actual[0].is_contiguous(), expected[0].is_contiguous())
