"""Gives every contender the same tensors, checks its result against PyTorch's, and times it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from gpu_bundle.contents import DIFFERS, FAILED, LIBRARY, PASSED, UNSUPPORTED, Entry, Row
from gpu_bundle.cuda import CudaDevice
from gpu_bundle.cudnn import Cudnn
from gpu_bundle.device import Call, Device
from gpu_bundle.opencl import OpenclDevice
from gpu_bundle.plans import Library
from peers import timing, torch_ops
from peers.cases import Case, make_case
from peers.errors import ToolError, UnsupportedError
from peers.tensors import poison

ROW_SECONDS = 0.4
Outputs = dict[str, Tensor]


@dataclass(frozen=True)
class Contender:
    call: Call
    # Has the work done, by the call or by a graph of it, and returns the fresh results.
    results_of: Callable[[Call], Outputs] | None


Start = Callable[[], Contender]


class Comparison:
    def __init__(self, folder: Path, target: str, announce: Callable[[str, str], None]) -> None:
        """`announce` hears of each step and its contender beforehand, in case it never ends."""
        self._announce = announce
        self._device: Device = CudaDevice() if target == "cuda" else OpenclDevice()
        self._library = Library(folder / LIBRARY, target, self._device)
        self._cudnn: Cudnn | None = None
        self.machine = {**torch_ops.VERSIONS, "PyTorch runs on": self._device.torch_device}

    def fill(self, row: Row, known: dict[str, Entry]) -> None:
        """`known` is what earlier workers died of. Any exception means that this one must end."""
        self._announce("preparing", "")
        self._device.release()
        torch.manual_seed(1)
        try:
            with torch.device(self._device.torch_device):
                case = make_case(row.problem)
                outputs = case.fresh_outputs()
        except (UnsupportedError, AttributeError) as error:  # the latter without torchvision
            row.message = str(error)
            return
        tensors = case.inputs | outputs
        row.bytes = sum(tensors[name].nbytes for name in self._library.operands(row.problem))

        timers: dict[str, timing.Timer] = {}
        for name, start in list(self._contenders(row, case, outputs)):
            entry = row.entries[name] = known.get(name, Entry())
            if entry.outcome != FAILED and (timer := self._admit(name, start, case, entry)):
                timers[name] = timer
            if entry.outcome == DIFFERS and name in row.kernels:
                entry.outcome = FAILED
        self._announce("timing", "")
        for name, seconds in timing.least_times(timers, (), ROW_SECONDS).items():
            row.entries[name].seconds = seconds

    def _admit(self, name: str, start: Start, case: Case, entry: Entry) -> timing.Timer | None:
        self._announce("running", name)
        try:
            contender = start()
        except (UnsupportedError, ToolError) as error:
            entry.outcome = UNSUPPORTED if isinstance(error, UnsupportedError) else FAILED
            entry.message = str(error).strip().partition("\n")[0]
            self._device.wait()  # a spoilt context must not be put down to the next contender
            return None

        def fault_of(work: Call) -> str | None:
            return case.difference(contender.results_of(work)) if contender.results_of else None

        fault = fault_of(contender.call)
        entry.outcome, entry.message = (DIFFERS, fault) if fault else (PASSED, entry.message)
        self._device.wait()
        if isinstance(self._device, CudaDevice) and entry.capture != FAILED:
            self._announce("capturing", name)
            graph = self._device.capture(contender.call)
            lapse = None if fault else fault_of(graph.replay)
            self._device.wait()
            if not lapse:
                entry.clock, entry.capture = "graph", PASSED
                return graph.timer
            entry.capture, entry.message = FAILED, f"from a CUDA graph, {lapse}"
        entry.clock = self._device.clock
        return self._device.timer(contender.call)

    def _contenders(self, row: Row, case: Case, outputs: Outputs) -> Iterator[tuple[str, Start]]:
        for name, kernel in row.kernels.items():
            yield name, partial(self._start_plan, kernel, case, outputs)
        for way, copy in self._device.copies(max(row.bytes // 2, 4)).items():
            yield f"copy/{way}", partial(Contender, copy, None)
        problem = case.problem
        ways = {"pool": torch_ops.forward(problem), **torch_ops.other_spellings(problem)}
        for way, function in ways.items():
            maker = "torchvision" if problem.is_roi and not problem.needs_grid_sample else "torch"
            if not problem.is_quantised or problem.op in ("max", "unpool"):
                yield f"{maker}/{way}", partial(_start_torch, case, function, False)
            if problem.is_quantised:
                yield f"{maker}/quantised {way}", partial(_start_torch, case, function, True)
        if isinstance(self._device, CudaDevice) and problem.op in ("max", "avg"):
            yield "cudnn/pool", partial(self._start_cudnn, case, outputs, True)
            if problem.op == "max":
                yield "cudnn/ignoring NaN", partial(self._start_cudnn, case, outputs, False)

    def _start_plan(self, kernel: str, case: Case, outputs: Outputs) -> Contender:
        device = self._device
        tensors = self._library.arrange(case.problem, case.inputs | outputs)
        handles = {name: device.share(tensor) for name, tensor in tensors.items()}
        call = self._library.plan(kernel, case.problem, list(handles.values()))

        def results_of(work: Call) -> Outputs:
            for name, tensor in outputs.items():
                device.send(poison(tensor), handles[name])
            work()
            for name, tensor in outputs.items():
                device.fetch(tensor, handles[name])
            return outputs

        return Contender(call, results_of)

    def _start_cudnn(self, case: Case, outputs: Outputs, keeps_nan: bool) -> Contender:
        """It is opened only here, where it takes the blame if that aborts the process."""
        try:
            self._cudnn = self._cudnn or Cudnn(self._device.stream)
        except ToolError as error:
            self.machine["cuDNN"] = f"left out ({error})"
            raise UnsupportedError(str(error)) from None
        self.machine["cuDNN"] = self._cudnn.version

        def results_of(work: Call) -> Outputs:
            for tensor in outputs.values():
                poison(tensor)
            work()
            return outputs

        call = self._cudnn.bind(case.problem, case.inputs | outputs, keeps_nan)
        return Contender(call, results_of)


def _start_torch(case: Case, function: torch_ops.Forward, quantised: bool) -> Contender:
    problem, inputs = case.problem, dict(case.inputs)
    if problem.is_roi and inputs["x"].element_size() < 4:
        raise UnsupportedError("the boxes would be rounded to x's type")
    if problem.is_roi:
        inputs["rois"] = inputs["rois"].to(inputs["x"].dtype)
    if "indices" in inputs:
        inputs["indices"] = inputs["indices"].long()
    try:
        if quantised:
            inputs["x"] = torch_ops.quantise(problem, inputs["x"])
        operator = torch_ops.bind(problem, function, inputs)
        latest = [operator()]
    except RuntimeError as error:  # the same call has succeeded in f32, so the type is at fault
        raise UnsupportedError(str(error)) from None

    def call() -> None:
        latest.clear()  # so that every call writes to the same memory, as the others do
        latest.append(operator())

    def results_of(work: Call) -> Outputs:
        work()
        return torch_ops.name_outputs(problem, latest[0])

    return Contender(call, results_of)
