"""Shows that the differential checks can fail, with stand-in kernels that are slightly wrong."""

import unittest
from collections.abc import Callable
from dataclasses import replace
from operator import methodcaller

import torch
from torch import Tensor

from differential import against_pytorch, finite_differences
from peers.layers import parse_problem
from peers.problem import Problem

PAIRS = parse_problem("avg shape=2x3x8 kernel=2")


def pair_means(spoil: Callable[[Tensor], object]) -> against_pytorch.Execute:
    """A kernel for PAIRS, whose result in the pass under test goes through `spoil`."""

    def execute(problem: Problem, tensors: dict[str, Tensor]) -> None:
        if problem.backward:
            spoil(tensors["dx"].copy_(tensors["dy"].repeat_interleave(2, 2) / 2))
            return
        x = tensors["x"].double()
        tensors["y"].copy_((x[..., 0::2] + x[..., 1::2]) / 2)
        if "dy" not in tensors:
            spoil(tensors["y"])

    return execute


class ChecksTest(unittest.TestCase):
    def setUp(self) -> None:
        torch.manual_seed(3)

    def test_the_tolerance_follows_the_type(self) -> None:
        for dtype, error in (("f64", 1e-10), ("f32", 1e-4), ("f16", 4e-3), ("bf16", 3e-2)):
            for backward in (False, True):
                with self.subTest(dtype=dtype, backward=backward):
                    problem = replace(PAIRS, dtype=dtype, backward=backward, channels_last=True)
                    self.assertIsNone(against_pytorch.check(problem, pair_means(id)))
                    scaled = pair_means(methodcaller("mul_", 1 + error))
                    self.assertIn("differ", str(against_pytorch.check(problem, scaled)))

    def test_an_output_that_is_never_written_is_caught(self) -> None:
        fault = against_pytorch.check(PAIRS, lambda problem, tensors: None)
        self.assertIn("values of y differ", str(fault))

    def test_differences_catch_one_wrong_element_of_a_gradient(self) -> None:
        problem = replace(PAIRS, dtype="f64", backward=True)
        self.assertIsNone(finite_differences.check(problem, pair_means(id)))
        nudged = pair_means(lambda dx: dx[1, 2, 7].add_(1e-3))
        self.assertIn("dx gives the slope", str(finite_differences.check(problem, nudged)))
