"""Admits contenders to a comparison: each must first give the result that PyTorch gives."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from torch import Tensor

from peers.cases import Case
from peers.errors import ToolError, TooSlowError, UnsupportedError
from peers.results import Row
from peers.tensors import poison
from peers.timing import Timer
from peers.toolchain import note

T = TypeVar("T")
Outputs = dict[str, Tensor]
# Sets a contender up and runs it once. Returns its timer and the results of that run.
Start = Callable[[], tuple[Timer, Outputs]]


def start_job(job: Timer, outputs: Outputs) -> tuple[Timer, Outputs]:
    job(1)
    return job, outputs


def admit(
    row: Row,
    case: Case,
    outputs: Outputs,
    contenders: Iterable[tuple[str, Callable[[], tuple[T, Outputs]]]],
) -> dict[str, T]:
    """Starts each contender, and returns those that were right. The row notes the others."""
    admitted = {}
    for name, start in contenders:
        for output in outputs.values():
            poison(output)
        try:
            contender, results = start()
            if difference := case.difference(results):
                raise ToolError(f"MISMATCH: {difference}")
            admitted[name] = contender
        except UnsupportedError:
            pass
        except TooSlowError as error:
            row.cut_off[name] = error.seconds
        except ToolError as error:
            row.failures[name] = str(error)
            note(f"FAILED: {row.name}, {name}: {error}")
    return admitted
