"""poolgen.compile, and the callable that it returns."""

import ctypes
import functools
import os
import weakref
from pathlib import Path
from typing import Any

from poolgen import _library, _native, _threads
from poolgen._arrays import capsule_of, empty_like
from poolgen._errors import BadBoxError, BadIndexError, ProblemError
from poolgen._problem import Operand, Problem, Shape

_REMEMBERED_SHAPES = 1024


def compile(
    problem: str,
    *,
    threads: int = 1,
    target: str = "host",
    tuning: str | os.PathLike[str] | None = None,
    schedule: str | None = None,
) -> "Kernel":
    """Compiles a problem line such as "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1".

    `threads` is the most that a call uses, and 0 means one for each CPU. `target`, `tuning` and
    `schedule` are as the command's flags. The result is cached on disk.
    """
    parsed = Problem(problem)
    file = None if tuning is None else Path(tuning).absolute()
    recipe = _library.Recipe(
        parsed.text, _runnable_target(target), schedule or "", file, _threads.count_of(threads)
    )
    arguments = {"threads": threads, "target": target, "tuning": file, "schedule": schedule}
    return Kernel(parsed, recipe, arguments)


def _runnable_target(target: str) -> str:
    usable = _native.runtime().poolgen_python_usable_targets()
    names = [name for bit, name in enumerate(_native.TARGETS) if usable >> bit & 1]
    if not names:
        raise ProblemError(
            "no target can run here: the CPU lacks AVX2, or POOLGEN_MAX_ISA names no instruction set"
        )
    if target == "host":
        return names[-1]
    if target in names:
        return target
    if target in ("cuda", "opencl"):
        cause = "runs through the C runtime only"
    elif target in _native.TARGETS:
        cause = "needs instructions that this CPU lacks or POOLGEN_MAX_ISA rules out"
    else:
        cause = "is unknown"
    raise ProblemError(f"the target {target!r} {cause}; use host or {' or '.join(names)}")


class Kernel:
    """A compiled problem, made by `poolgen.compile`. Any number of threads may call it at once."""

    def __init__(self, problem: Problem, recipe: _library.Recipe, options: dict[str, Any]) -> None:
        runtime, plan = _native.runtime(), ctypes.c_void_p()
        table = ctypes.c_void_p(_library.load(recipe))
        _native.call(runtime.poolgen_plan_create, problem.handle, table, 1, None, plan)
        weakref.finalize(self, runtime.poolgen_plan_destroy, plan).atexit = False

        self.problem: str = problem.text
        self.inputs: tuple[Operand, ...] = problem.inputs
        self.outputs: tuple[Operand, ...] = problem.outputs
        self.target: str = recipe.target
        self.schedule: str = runtime.poolgen_plan_kernel(plan).contents.schedule.decode()
        self.threads: int = recipe.threads
        self._parsed = problem
        self._options = options
        self._binding = _native.Binding(plan, len(self.inputs))
        self._run = runtime.poolgen_python_run
        self._output_shapes: dict[tuple[Shape, ...], list[tuple[Shape, str]]] = {}

    def __repr__(self) -> str:
        return f"<poolgen.Kernel {self.problem!r} for {self.target}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(compile, **self._options), (self.problem,)

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        """Takes the arrays that `inputs` lists. Returns the output, or a tuple if there are more.

        `out` is an array, or a sequence with one for each output, to write in place of new ones.
        """
        if len(inputs) != len(self.inputs):
            raise TypeError(_miscount("takes", self.inputs, len(inputs)))
        if out is None:
            outputs = self._allocate(inputs)
        else:
            outputs = tuple(out) if isinstance(out, (tuple, list)) else (out,)
            if len(outputs) != len(self.outputs):
                raise TypeError(_miscount("writes", self.outputs, len(outputs)))
        try:
            capsules = [array.__dlpack__(max_version=(1, 0)) for array in inputs + outputs]
        except Exception:
            capsules = []
        if not capsules:
            capsules = self._lend(inputs, self.inputs) + self._lend(outputs, self.outputs)
        result = outputs if len(outputs) > 1 else outputs[0]
        if status := self._run(self._binding, _threads.pools[self.threads], capsules):
            raise failure(status, result)
        return result

    def _lend(self, arrays: tuple[Any, ...], operands: tuple[Operand, ...]) -> list[Any]:
        are_outputs = operands is self.outputs
        return [capsule_of(*pair, are_outputs) for pair in zip(arrays, operands, strict=True)]

    def _allocate(self, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        shapes = tuple([getattr(array, "shape", ()) for array in inputs])
        outputs = self._output_shapes.get(shapes)
        if outputs is None:
            if len(self._output_shapes) >= _REMEMBERED_SHAPES:
                self._output_shapes.clear()
            dtypes = [operand.dtype for operand in self.outputs]
            outputs = list(zip(self._parsed.output_shapes(shapes), dtypes, strict=True))
            self._output_shapes[shapes] = outputs
        return tuple([empty_like(inputs[0], shape, dtype) for shape, dtype in outputs])


def failure(status: int, result: Any) -> Exception:
    """The exception for the run that this thread has just made."""
    error = _native.exception_for(status, _native.runtime().poolgen_python_message())
    if isinstance(error, (BadBoxError, BadIndexError)):
        error.result = result
    return error


def _miscount(verb: str, operands: tuple[Operand, ...], given: int) -> str:
    names = ", ".join(operand.name for operand in operands)
    return f"this kernel {verb} {names}, but {given} {'was' if given == 1 else 'were'} given"
