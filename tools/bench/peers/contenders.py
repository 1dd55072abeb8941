"""Every way in which the peers can compute a case, each ready to be checked and then timed."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from peers import debian, native, onnx_models, torch_ops
from peers.cases import Case
from peers.errors import ToolError, UnsupportedError
from peers.timing import Timer, python_timer
from peers.toolchain import note
from peers.trial import Outputs, Start, start_job


def _start_torch(case: Case, function: torch_ops.Forward, quantised: bool) -> tuple[Timer, Outputs]:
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


def _torch(case: Case) -> Iterator[tuple[str, Start]]:
    problem = case.problem
    spellings = {"pool": torch_ops.forward(problem), **torch_ops.other_spellings(problem)}
    for name, function in spellings.items():
        if problem.is_quantised:
            yield f"torch/quantised {name}", partial(_start_torch, case, function, True)
        if not problem.is_quantised or problem.op in ("max", "unpool"):
            yield f"torch/{name}", partial(_start_torch, case, function, False)


@dataclass(frozen=True)
class Peers:
    threads: int
    onednn: ctypes.CDLL
    ort: ctypes.CDLL
    xnnpack: ctypes.CDLL | None

    @staticmethod
    def load(threads: int) -> "Peers":
        try:
            xnnpack = native.xnnpack()
        except ToolError as error:
            note(f"warning: XNNPACK is left out: {error}")
            xnnpack = None
        return Peers(threads, native.onednn(), native.ort(), xnnpack)

    def versions(self) -> dict[str, str]:
        return {
            **torch_ops.VERSIONS,
            "ONNX Runtime": native.version_of(self.ort),
            "oneDNN": native.version_of(self.onednn),
            "XNNPACK": debian.XNNPACK_VERSION if self.xnnpack else "(left out)",
        }

    def contenders(self, case: Case, outputs: Outputs) -> Iterator[tuple[str, Start]]:
        """The native ones all write to `outputs`."""
        yield from _torch(case)
        for name, model in onnx_models.models(case, outputs).items():
            yield f"ort/{name}", partial(self._start_ort, case, model, False, outputs)
            yield f"ort/optimised {name}", partial(self._start_ort, case, model, True, outputs)
        problem = case.problem
        if problem.is_roi:
            return
        # oneDNN has no zero points, so its padding is the code 0.
        if not (problem.in_zero and problem.counts_padding):
            yield "onednn/pool", partial(self._start_library, self.onednn, case, outputs)
        if self.xnnpack:
            yield "xnnpack/pool", partial(self._start_library, self.xnnpack, case, outputs)

    def _start_ort(
        self, case: Case, model: onnx_models.Model, optimise: bool, outputs: Outputs
    ) -> tuple[Timer, Outputs]:
        arguments = (model.proto, len(model.proto), optimise)
        job = native.Job(self.ort.make_job, arguments, model.operands, self.threads)
        job(1)
        if (indices := outputs.get("indices")) is not None:
            offsets = onnx_models.plane_offsets(indices, math.prod(case.problem.spatial))
            return job, {**outputs, "indices": indices - offsets}
        return job, outputs

    def _start_library(
        self, library: ctypes.CDLL, case: Case, outputs: Outputs
    ) -> tuple[Timer, Outputs]:
        layer = ctypes.byref(native.describe(case))
        names = ("x", "dy") if case.problem.backward else torch_ops.input_names(case.problem)
        operands = [*(case.inputs[name] for name in names), *outputs.values()]
        return start_job(native.Job(library.make_job, [layer], operands, self.threads), outputs)
