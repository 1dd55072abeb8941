"""Inductor, the compiler behind torch.compile, as a peer.

Its generated module is called directly, which spares it the guards of torch.compile. That module is
kept in the cache, because compiling takes 5 to 20 seconds and loading almost none.
"""

import hashlib
import math
import os
import runpy
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from peers import torch_ops
from peers.cases import Case
from peers.errors import ToolError
from peers.inductor_setup import set_up_inductor
from peers.problem import Problem
from peers.timing import Timer, python_timer
from peers.toolchain import cpu_name, note
from peers.trial import Outputs, Start

_MOST_TAPS = 27  # on larger windows it is far behind oneDNN, or calls the eager kernel


def can_be_best(problem: Problem) -> bool:
    """It vectorises well only across channels. Elsewhere it is about as slow as eager PyTorch."""
    if not problem.channels_last or problem.shape[1] < 8 or problem.is_quantised:
        return False
    if problem.backward:
        is_traced = problem.op == "avg" or (problem.op == "max" and bool(problem.indices))
        if not is_traced or not problem.kernel:
            return False
    is_small = math.prod(problem.kernel) <= _MOST_TAPS or problem.is_global
    return problem.op in ("max", "avg", "lp") and is_small


def _function(case: Case) -> tuple[Callable[..., object], list[Tensor]]:
    """The problem's pass, and its arguments."""
    problem, inputs = case.problem, case.inputs
    if problem.backward and problem.op == "max":
        arguments = [inputs["dy"], inputs["x"], inputs["indices"].long()]
        return torch_ops.max_gradient(problem), arguments
    spellings = torch_ops.other_spellings(problem)
    forward = spellings.get("mean") or spellings.get("amax") or torch_ops.forward(problem)
    if problem.backward:
        return lambda dy, x: torch.func.vjp(forward, x)[1](dy), [inputs["dy"], inputs["x"]]
    return forward, [inputs["x"]]


class Inductor:
    def __init__(self, threads: int) -> None:
        self.versions = {"Inductor": torch.__version__}
        self._threads = threads
        self._folder = set_up_inductor()

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Iterator[tuple[str, Start]]:
        if can_be_best(case.problem):
            yield "compiled", partial(self._start, case)

    def module_of(self, line: str) -> Path:
        key = f"{line}; {cpu_name()}; {self._threads}"
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.py"

    def needs_compiling(self, problem: Problem) -> bool:
        return can_be_best(problem) and not self.module_of(problem.line()).exists()

    def compile(self, case: Case) -> None:
        self._compile(case.problem.line(), *_function(case), len(case.expected))

    def function_of(
        self, line: str, function: Callable[..., object], arguments: list[Tensor], results: int = 1
    ) -> Callable[[], tuple[Tensor, ...]]:
        """A compiled call of `function`, which computes this line, for its first few results."""
        if not self.module_of(line).exists():
            self._compile(line, function, arguments, results)
        entry = runpy.run_path(str(self.module_of(line)))["call"]

        def call() -> tuple[Tensor, ...]:
            outputs: tuple[Tensor, ...] = entry(arguments.copy())  # which it empties
            return outputs

        return call

    def _compile(
        self, line: str, function: Callable[..., object], arguments: list[Tensor], count: int
    ) -> None:
        # These take seconds to import, and a run with no layer for Inductor needs none of them.
        from torch._inductor import cpu_vec_isa, utils
        from torch.fx.experimental.proxy_tensor import make_fx

        if not cpu_vec_isa.pick_vec_isa():
            raise ToolError("Inductor finds no vector instructions, so it would write scalar code")
        note(f"Compiling with Inductor: {line}")

        def flat(*tensors: Tensor) -> tuple[Tensor, ...]:
            result = function(*tensors)
            results = result if isinstance(result, tuple) else (result,)
            return results[:count]

        try:
            graph = make_fx(flat, tracing_mode="fake")(*arguments)
            _, (source,) = utils.run_and_get_code(torch._inductor.compile, graph, arguments)
        except RuntimeError as error:
            raise ToolError(f"Inductor fails: {str(error).splitlines()[0]}") from None
        module = self.module_of(line)
        draft = module.with_suffix(f".{os.getpid()}")
        draft.write_text(source)
        draft.replace(module)

    def _start(self, case: Case) -> tuple[Timer, Outputs]:
        call = self.function_of(case.problem.line(), *_function(case), len(case.expected))
        return python_timer(call), torch_ops.name_outputs(case.problem, call())
