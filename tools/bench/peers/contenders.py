"""Every way in which the peers can compute a case, each ready to be checked and then timed.

To add a peer, write a class like those here, and name it in _KINDS and in command.PEERS.
"""

import ctypes
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from peers import debian, native, onnx_models, torch_ops
from peers.cases import Case
from peers.errors import ToolError, TooSlowError, UnsupportedError
from peers.inductor import Inductor
from peers.mmcv_ops import Mmcv
from peers.opencv import OpenCv
from peers.problem import Problem
from peers.timing import Timer, python_timer
from peers.toolchain import note
from peers.trial import Outputs, Start

Settings = Iterator[tuple[str, Start]]


class Peer(Protocol):
    versions: dict[str, str]

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Settings:
        """Its ways to compute the case, by name. They may write to `outputs`, and may raise
        TooSlowError if one call takes over `limit` seconds."""


def _taps(case: Case) -> int:
    """How many a library reads that computes each window by itself."""
    problem = case.problem
    return math.prod((*problem.shape[:2], *case.pooled_size, *problem.kernel))


def _refuse_hopeless(case: Case, limit: float) -> None:
    """Setting up can take as long as a call, and cannot be interrupted. So a library is not even
    started if four 64-byte vectors of taps a nanosecond would be too slow."""
    problem = case.problem
    lanes = 64 // case.inputs["x"].element_size()
    if (
        _taps(case) / (min(lanes, problem.shape[1]) if problem.channels_last else lanes)
        > 4e9 * limit
    ):
        raise TooSlowError(limit)


class Torch:
    versions = torch_ops.VERSIONS

    def __init__(self, _threads: int) -> None:
        """Its threads are set for the whole process."""

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Settings:
        problem = case.problem
        if problem.needs_grid_sample:
            yield (
                "grid_sample",
                partial(self._start, case, torch_ops.forward(problem), limit, False),
            )
            return
        if problem.op == "max" and problem.backward and problem.indices and problem.kernel:
            yield "saved indices", partial(self._start_from_indices, case)
        spellings = {"pool": torch_ops.forward(problem), **torch_ops.other_spellings(problem)}
        for name, function in spellings.items():
            start = partial(
                self._start, case, function, limit if name in ("pool", "2d") else math.inf
            )
            if problem.is_quantised:
                yield f"quantised {name}", partial(start, True)
            if not problem.is_quantised or problem.op in ("max", "unpool"):
                yield name, partial(start, False)

    @staticmethod
    def _most_taps_a_second(problem: Problem) -> float:
        """A call cannot be interrupted, so one that is sure to be too slow is not made."""
        if problem.channels_last:
            return 5e8 * min(32, problem.shape[1])
        is_vectorised = problem.rank == 1 and problem.op == "max" and not problem.indices
        return 4e9 if is_vectorised else 5e8

    def _start(
        self, case: Case, function: torch_ops.Forward, limit: float, quantised: bool
    ) -> tuple[Timer, Outputs]:
        if _taps(case) > limit * self._most_taps_a_second(case.problem):
            raise TooSlowError(limit)
        inputs = dict(case.inputs)
        if "indices" in inputs:
            inputs["indices"] = inputs["indices"].long()
        try:
            if quantised:
                inputs["x"] = torch_ops.quantise(case.problem, inputs["x"])
            if case.problem.is_roi and not quantised:
                if not inputs["x"].is_floating_point() or inputs["x"].element_size() < 4:
                    raise UnsupportedError("the boxes would be rounded to x's type")
                inputs["rois"] = inputs["rois"].to(inputs["x"].dtype)
            call = torch_ops.bind(case.problem, function, inputs)
            return python_timer(call), torch_ops.name_outputs(case.problem, call())
        except RuntimeError as error:  # the same call has succeeded in f32, so the type is at fault
            raise UnsupportedError(str(error)) from None

    @staticmethod
    def _start_from_indices(case: Case) -> tuple[Timer, Outputs]:
        inputs = case.inputs
        gradient = torch_ops.max_gradient(case.problem)
        call = partial(gradient, inputs["dy"], inputs["x"], inputs["indices"].long())
        return python_timer(call), {"dx": call()}


class Ort:
    def __init__(self, threads: int) -> None:
        self._library, self._threads = native.ort(), threads
        self.versions = {"ONNX Runtime": native.version_of(self._library)}

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Settings:
        def start(model: onnx_models.Model, optimise: bool) -> tuple[Timer, Outputs]:
            _refuse_hopeless(case, limit)
            arguments = (model.proto, len(model.proto), optimise)
            job = native.Job(self._library.make_job, arguments, model.operands, self._threads)
            job.run_within(limit)
            if (indices := outputs.get("indices")) is not None:
                offsets = onnx_models.plane_offsets(indices, math.prod(case.problem.spatial))
                return job, {**outputs, "indices": indices - offsets}
            return job, outputs

        for name, model in onnx_models.models(case, outputs).items():
            yield name, partial(start, model, False)
            yield f"optimised {name}", partial(start, model, True)


def _start_library(
    library: ctypes.CDLL, threads: int, case: Case, outputs: Outputs, limit: float
) -> tuple[Timer, Outputs]:
    layer = ctypes.byref(native.describe(case))
    _refuse_hopeless(case, limit)
    names = torch_ops.input_names(case.problem)
    if case.problem.backward:
        names = ("dy", "rois") if case.problem.is_roi else ("x", "dy")
    operands = [*(case.inputs[name] for name in names), *outputs.values()]
    job = native.Job(library.make_job, [layer], operands, threads)
    job.run_within(limit)
    return job, outputs


class OneDnn:
    def __init__(self, threads: int) -> None:
        self._start = partial(_start_library, native.onednn(), threads)
        self.versions = {"oneDNN": native.version_of(native.onednn())}

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Settings:
        problem = case.problem
        # It has no zero points, so its padding is the code 0.
        if not problem.is_roi and not (problem.in_zero and problem.counts_padding):
            yield "pool", partial(self._start, case, outputs, limit)


class Xnnpack:
    def __init__(self, threads: int) -> None:
        self._start = partial(_start_library, native.xnnpack(), threads)
        self.versions = {"XNNPACK": debian.XNNPACK_VERSION}

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Settings:
        if case.problem.channels_last and not case.problem.is_roi:
            yield "pool", partial(self._start, case, outputs, limit)


class PlainLoop:
    def __init__(self, title: str, march: str, _threads: int) -> None:
        self._start = partial(_start_library, native.plain_loop(march), 1)
        self.versions = {title: f"at -O3 -march={march}"}

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Settings:
        yield "loop", partial(self._start, case, outputs, limit)


# Each is made from the number of threads.
_KINDS: dict[str, Callable[[int], Peer]] = {
    "opencv": OpenCv,
    "onednn": OneDnn,
    "xnnpack": Xnnpack,
    "ort": Ort,
    "inductor": Inductor,
    "torch": Torch,
    "mmcv": Mmcv,
    "plain": partial(PlainLoop, "a plain loop", "x86-64-v2"),
    "native": partial(PlainLoop, "a native loop", "native"),
}
_INSTALLED_APART = ("opencv", "xnnpack")  # not from conda-forge, so they may be out of reach


class Peers:
    def __init__(self, threads: int, names: Sequence[str]) -> None:
        self.by_name: dict[str, Peer] = {}
        self.versions: dict[str, str] = {}
        for name in names:
            try:
                self.by_name[name] = _KINDS[name](threads)
                self.versions |= self.by_name[name].versions
            except ToolError as error:
                if name not in _INSTALLED_APART:
                    raise
                note(f"warning: {name} is left out: {error}")
                self.versions[name] = "(left out)"

    def contenders(
        self, case: Case, outputs: Outputs, limit: Callable[[], float] = lambda: math.inf
    ) -> Settings:
        """`limit` is asked anew for each peer, so it can follow the best time so far."""
        for name, peer in self.by_name.items():
            for setting, start in peer.settings(case, outputs, limit()):
                yield f"{name}/{setting}", start
