"""PyTorch's own samples for its pooling functions, through converted models and the backend.

A kernel takes about a second to compile, and a function has up to thousands of samples. So each
route takes an even spread of POOLGEN_OPINFO_SAMPLES for each function, or all of them for 0.
"""

import importlib
import os
import warnings
from collections.abc import Iterator
from typing import Any

import torch
from full_backend import BackendCase
from full_reach import Calls
from torch import nn
from torch_checks import converted, run

from peers.toolchain import use_wheels
from poolgen.torch import FallbackWarning

use_wheels("expecttest==0.3.0")
OPERATORS = [
    operator
    for operator in importlib.import_module("torch.testing._internal.common_methods_invocations").op_db
    if operator.name.startswith("nn.functional.") and "pool" in operator.name
    if "fractional" not in operator.name and not operator.variant_test_name
]


def spread(samples: Iterator[Any]) -> list[Any]:
    found, most = list(samples), int(os.environ.get("POOLGEN_OPINFO_SAMPLES", "12"))
    order = torch.randperm(len(found), generator=torch.Generator().manual_seed(0)).tolist()
    return [found[place] for place in order[: most or None]]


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
    def each(self) -> Iterator[tuple[str, list[Any]]]:
        self.assertEqual(len(OPERATORS), 15)
        for operator in OPERATORS:
            samples = spread(operator.sample_inputs("cpu", torch.float32, requires_grad=True))
            yield operator.name.removeprefix("nn.functional."), samples

    def test_modules_and_functions(self) -> None:
        warnings.filterwarnings("ignore", ".*None", FallbackWarning)  # any other is an error
        for name, samples in self.each():
            for sample in samples:
                x = sample.input
                for model, inputs in (as_module(name, sample), (Calls(as_function(name, sample)), [x])):
                    with self.subTest(name=name, sample=sample.summary()):
                        actual, expected = (run(m, inputs, [x]) for m in (converted(model), model))
                        torch.testing.assert_close(actual, expected, equal_nan=True)

    def test_what_pytorch_refuses_is_refused(self) -> None:
        for operator in OPERATORS:
            for error in operator.error_inputs("cpu") if operator.error_inputs_func else ():
                sample, name = error.sample_input, operator.name.removeprefix("nn.functional.")
                with self.subTest(name=name, sample=sample.summary()), self.assertRaises(error.error_type):
                    converted(Calls(as_function(name, sample)))(sample.input)

    def test_backend(self) -> None:
        for name, samples in self.each():
            with self.subTest(name=name):
                functions, xs = [as_function(name, s) for s in samples], [s.input for s in samples]

                def together(*xs: Any, functions: Any = functions) -> Any:
                    outputs = [function(x) for function, x in zip(functions, xs, strict=True)]
                    ys = [y[0] if isinstance(y, tuple) else y for y in outputs]
                    return torch.cat([y.flatten() for y in ys]), outputs

                ran = self.compare(together, *xs, atol=1e-4)
                self.assertTrue(ran or "unpool" in name)  # Inductor has made that a scatter
