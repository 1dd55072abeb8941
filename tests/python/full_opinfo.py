"""PyTorch's own samples for its pooling functions, through converted models and the backend.

A kernel takes about a second to compile, and a function has up to thousands of samples. So the
tests that compile draw POOLGEN_OPINFO_SAMPLES of each function's, or take them all if that is 0.
"""

import importlib
import os
import tempfile
import warnings
from collections.abc import Iterator
from typing import Any
from unittest import mock

import torch
from full_backend import BackendCase
from full_reach import Calls
from torch import nn
from torch_checks import converted, run

import poolgen.torch
from peers.toolchain import use_wheels
from poolgen import _ahead
from poolgen.torch import FallbackWarning, _kernels

SAMPLES = int(os.environ.get("POOLGEN_OPINFO_SAMPLES", "6"))

use_wheels("expecttest==0.3.0")
OPERATORS = [
    operator
    for operator in importlib.import_module(
        "torch.testing._internal.common_methods_invocations"
    ).op_db
    if operator.name.startswith("nn.functional.") and "pool" in operator.name
    if "fractional" not in operator.name and not operator.variant_test_name
]


def as_module(name: str, sample: Any) -> tuple[nn.Module, list[Any]]:
    """The module that makes the same call, and its inputs."""
    title = name.title().replace("_", "").replace("Lp", "LP")[:-1] + "d"
    options, inputs = dict(sample.kwargs), [sample.input]
    if "unpool" in name:
        inputs += [sample.args[0], options.pop("output_size", None)]
        return getattr(nn, title)(*sample.args[1:], **options), inputs
    return getattr(nn, title)(*sample.args, **options), inputs


def as_function(name: str, sample: Any) -> Any:
    function = getattr(nn.functional, name)
    return lambda x: function(x, *sample.args, **sample.kwargs)


class Samples(BackendCase):
    def each(self, most: int) -> Iterator[tuple[str, list[Any]]]:
        self.assertEqual(len(OPERATORS), 15)
        for operator in OPERATORS:
            samples = list(operator.sample_inputs("cpu", torch.float32, requires_grad=True))
            order = torch.randperm(len(samples), generator=torch.Generator().manual_seed(0))
            name = operator.name.removeprefix("nn.functional.")
            yield name, [samples[place] for place in order[: most or None]]

    def check_samples(self, most: int) -> None:
        for name, samples in self.each(most):
            for sample in samples:
                x, caller = sample.input, Calls(as_function(name, sample))
                for model, inputs in (as_module(name, sample), (caller, [x])):
                    with self.subTest(name=name, sample=sample.summary()):
                        ours = converted(model)
                        actual, expected = (run(m, inputs, [x]) for m in (ours, model))
                        torch.testing.assert_close(actual, expected, equal_nan=True)
                        with torch.no_grad():
                            torch.testing.assert_close(ours(*inputs), model(*inputs))

    def test_some_by_kernels(self) -> None:
        warnings.filterwarnings("ignore", ".*(None|negative)", FallbackWarning)  # and no other
        self.check_samples(SAMPLES)

    def test_all_without_a_compiler(self) -> None:
        """Where a kernel for any window can serve, one does, and the rest fall back."""
        lines = [
            f"{kind} shape=?x?{'x?' * rank} kernel=? stride=? pad=? ceil_mode={ceil} {more}"
            for kind, more in (("max", "dilation=?"), ("avg", "divisor=padded"))
            for rank in (1, 2, 3)
            for ceil in ("false", "true")
        ]
        self.enterContext(mock.patch.dict(_ahead._tables))
        with tempfile.TemporaryDirectory() as folder:
            poolgen.save_kernels(f"{folder}/kernels.so", lines)
            poolgen.load_kernels(f"{folder}/kernels.so")
        warnings.simplefilter("ignore", FallbackWarning)
        with mock.patch.object(_kernels, "compile", side_effect=poolgen.CompileError):
            self.check_samples(0)
        self.assertTrue(poolgen.torch.problems())

    def test_what_pytorch_refuses_is_refused(self) -> None:
        for operator in OPERATORS:
            for error in operator.error_inputs("cpu") if operator.error_inputs_func else ():
                sample, name = error.sample_input, operator.name.removeprefix("nn.functional.")
                with (
                    self.subTest(name=name, sample=sample.summary()),
                    self.assertRaises(error.error_type),
                ):
                    converted(Calls(as_function(name, sample)))(sample.input)

    def test_backend(self) -> None:
        for name, samples in self.each(SAMPLES):
            with self.subTest(name=name):
                functions, xs = [as_function(name, s) for s in samples], [s.input for s in samples]

                def together(*xs: Any, functions: Any = functions) -> Any:
                    outputs = [function(x) for function, x in zip(functions, xs, strict=True)]
                    ys = [y[0] if isinstance(y, tuple) else y for y in outputs]
                    return torch.cat([y.flatten() for y in ys]), outputs

                ran = self.compare(together, *xs, atol=1e-4)
                self.assertTrue(ran or "unpool" in name)  # Inductor has made that a scatter
