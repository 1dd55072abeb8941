"""poolgen.compile, and the callable that it returns."""

import contextlib
import ctypes
import functools
import operator
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from poolgen import _ahead, _library, _native, _threads
from poolgen._arrays import capsule_of, empty_like, lenders
from poolgen._errors import BadBoxError, BadIndexError, Error, OperandError, ProblemError
from poolgen._problem import Operand, Problem, Shape

_REMEMBERED_SHAPES = 1024


def compile(
    problem: str,
    *,
    threads: int = 1,
    target: str = "host",
    tuning: str | os.PathLike[str] | None = None,
    schedule: str | None = None,
    fallback: bool = True,
) -> "Kernel":
    """Compiles a problem line such as "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1".

    `threads` is the most that a call uses, and 0 means one for each CPU. `target`, `tuning` and
    `schedule` are as the command's flags, and `fallback=False` is its --no-fallback. The result is
    cached on disk. Without those first three, a kernel from `load_kernels` is taken if one fits.
    """
    parsed = Problem(problem)
    file = None if tuning is None else Path(tuning).absolute()
    runnable, count = _runnable_target(target), _threads.count_of(threads)
    recipe = _library.Recipe(parsed.text, runnable, schedule or "", file, count, fallback)
    arguments: dict[str, Any] = {
        "threads": threads,
        "target": target,
        "tuning": file,
        "schedule": schedule,
    }
    arguments["fallback"] = fallback
    if (target, file, schedule) == ("host", None, None) and (kernel := loaded(parsed, arguments)):
        return kernel
    return Kernel(parsed, [_library.load(recipe)], arguments)


def loaded(problem: Problem, options: dict[str, Any]) -> "Kernel | None":
    """The best kernel for the problem among those that `load_kernels` has loaded."""
    if tables := _ahead.tables():
        with contextlib.suppress(Error):
            return Kernel(problem, tables, options)
    return None


def _runnable_target(target: str) -> str:
    runtime = _native.runtime()
    runs: dict[str, int] = {}
    while name := runtime.poolgen_python_target_name(len(runs)):
        runs[name.decode()] = runtime.poolgen_python_target_runs(len(runs))
    names = [name for name, answer in runs.items() if answer == 1]
    if not names:
        raise ProblemError(
            "no target runs here: the CPU is too old, or POOLGEN_MAX_ISA names no instruction set"
        )
    if target == "host":
        return names[0]
    if target in names:
        return target
    if runs.get(target) == -1:
        cause = "runs through the C runtime only"
    elif target in runs:
        cause = "needs instructions that this CPU lacks or POOLGEN_MAX_ISA rules out"
    else:
        cause = "is unknown"
    raise ProblemError(f"the target {target!r} {cause}; use host or {' or '.join(names)}")


class Kernel:
    """A compiled problem, made by `poolgen.compile`. Any number of threads may call it at once."""

    def __init__(self, problem: Problem, tables: Sequence[int], options: dict[str, Any]) -> None:
        runtime, plan = _native.runtime(), ctypes.c_void_p()
        libraries = (ctypes.c_void_p * len(tables))(*tables)
        _native.call(
            runtime.poolgen_plan_create, problem.handle, libraries, len(tables), None, plan
        )
        _native.destroy_with(self, runtime.poolgen_plan_destroy, plan)

        self.problem: str = problem.text
        self.inputs: tuple[Operand, ...] = problem.inputs
        self.outputs: tuple[Operand, ...] = problem.outputs
        self.extents: tuple[str, ...] = problem.extents
        self.target: str = runtime.poolgen_python_plan_target(plan).decode()
        self.schedule: str = runtime.poolgen_python_plan_schedule(plan).decode()
        self.threads: int = _threads.count_of(options["threads"])
        self._compiled_for: str = runtime.poolgen_python_plan_problem(plan).decode()
        self._tables = tables
        self._parsed = problem
        self._options = options
        self._plan = plan
        self._binding = self._bind(moves_channels=False)
        self._run = runtime.poolgen_python_run
        self._known_outputs: dict[Any, list[tuple[Shape, str]]] = {}

    def __repr__(self) -> str:
        return f"<poolgen.Kernel {self.problem!r} for {self.target}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(compile, **self._options), (self.problem,)

    def __call__(self, *inputs: Any, out: Any = None, **extents: int) -> Any:
        """Takes the arrays that `inputs` lists. Returns the output, or a tuple if there are more.

        `out` is an array, or a sequence with one for each output, to write in place of new ones.
        Each ? that no array shows is given by the name that `extents` lists for it.
        """
        if len(inputs) != len(self.inputs):
            raise TypeError(_miscount("takes", self.inputs, len(inputs)))
        if out is None:
            outputs = self._allocate(inputs, extents)
        else:
            outputs = tuple(out) if isinstance(out, (tuple, list)) else (out,)
            if len(outputs) != len(self.outputs):
                raise TypeError(_miscount("writes", self.outputs, len(outputs)))
        try:
            capsules = [lenders[type(array)](array) for array in inputs + outputs]
        except Exception:
            capsules = []
        if not capsules:
            capsules = _lend(inputs, self.inputs) + _lend(outputs, self.outputs, are_outputs=True)
        result = outputs if len(outputs) > 1 else outputs[0]
        numbers = self._numbers(extents) if extents else None
        if status := self._run(self._binding, _threads.pools[self.threads], capsules, numbers):
            raise failure(status, result)
        return result

    def _bind(self, moves_channels: bool) -> _native.Binding:
        operands = enumerate(self.inputs + self.outputs)
        bf16_operands = sum(1 << number for number, each in operands if each.dtype == "bf16")
        return _native.Binding(self._plan, bf16_operands, moves_channels)

    def _numbers(self, extents: dict[str, int]) -> "ctypes.Array[ctypes.c_int64]":
        for name, value in extents.items():
            if name not in self.extents:
                known = ", ".join(("out", *self.extents))
                raise TypeError(f"this kernel has no ? named {name}; its keywords are {known}")
            if not 0 <= operator.index(value) < 2**63:
                raise OperandError(f"{name} is {value}, which no extent can be")
        numbers = [extents.get(name, _native.OPEN_EXTENT) for name in self.extents]
        return (ctypes.c_int64 * len(numbers))(*numbers)

    def _allocate(self, inputs: tuple[Any, ...], extents: dict[str, int]) -> tuple[Any, ...]:
        try:
            outputs = self._known_outputs[_key_of(inputs, extents)]
        except (KeyError, AttributeError, TypeError):
            outputs = None
        model = inputs[0]
        return tuple(
            [empty_like(model, *kind) for kind in outputs or self._find_outputs(inputs, extents)]
        )

    def _find_outputs(
        self, inputs: tuple[Any, ...], extents: dict[str, int]
    ) -> list[tuple[Shape, str]]:
        numbers, boxes = self._numbers(extents), ctypes.c_int64()
        read = _native.runtime().poolgen_python_read_extents
        if status := read(self._binding, _lend(inputs, self.inputs), numbers, boxes):
            raise failure(status, None)
        shapes = self._parsed.output_shapes(numbers, boxes.value)
        outputs = [(shape, y.dtype) for shape, y in zip(shapes, self.outputs, strict=True)]
        if len(self._known_outputs) >= _REMEMBERED_SHAPES:
            self._known_outputs.clear()
        with contextlib.suppress(AttributeError, TypeError):  # DLPack promises no `shape`
            self._known_outputs[_key_of(inputs, extents)] = outputs
        return outputs


def _lend(
    arrays: tuple[Any, ...], operands: tuple[Operand, ...], are_outputs: bool = False
) -> list[Any]:
    return [capsule_of(*pair, are_outputs) for pair in zip(arrays, operands, strict=True)]


def _key_of(inputs: tuple[Any, ...], extents: dict[str, int]) -> Any:
    if len(inputs) == 1 and not extents:
        return inputs[0].shape
    return (*[array.shape for array in inputs], *extents.items())


def failure(status: int, result: Any) -> Exception:
    """The exception for the run that this thread has just made."""
    text = _native.runtime().poolgen_python_message()
    text = re.sub(rb"(\w+); give it as extent \d+", rb"\1; pass it as \1=N", text)  # C numbers them
    error = _native.exception_for(status, text)
    if isinstance(error, (BadBoxError, BadIndexError)):
        error.result = result
    return error


def _miscount(verb: str, operands: tuple[Operand, ...], given: int) -> str:
    names = ", ".join(operand.name for operand in operands)
    return f"this kernel {verb} {names}, but {given} {'was' if given == 1 else 'were'} given"
