"""The bundle's kernels through the runtime's C API, as an application would call them."""

import ctypes
from ctypes import byref, c_char_p, c_int32, c_int64, c_size_t, c_void_p, sizeof
from pathlib import Path

import torch
from torch import Tensor

from gpu_bundle.device import Call, Device
from peers.errors import ToolError
from peers.problem import Problem
from peers.tensors import TYPES, stored_shape
from poolgen import _native

# These mirror poolgen.h, whose structs only ever grow at their ends.
_TARGETS = {"cuda": 4, "opencl": 5}


class _PlanOptions(ctypes.Structure):
    _fields_ = (
        *(("struct_size", c_size_t), ("target", c_int32), ("kernel_name", c_char_p)),
        *(("context", c_void_p), ("device", c_void_p), ("driver", c_char_p)),
    )


class _RunArgs(ctypes.Structure):
    _fields_ = (
        *(("struct_size", c_size_t), ("operands", ctypes.POINTER(c_void_p))),
        *(("operand_count", c_size_t), ("scratch", c_void_p), ("scratch_bytes", c_size_t)),
        *(("boxes", c_int64), ("threads", c_int32), ("parallel_for", c_void_p)),
        *(("parallel_context", c_void_p), ("stream", c_void_p), ("device_status", c_void_p)),
    )


class Library:
    """Problems and plans are small, and stay until the process ends."""

    def __init__(self, path: Path, target: str, device: Device) -> None:
        self._api, self._target, self._device = ctypes.CDLL(str(path)), _TARGETS[target], device
        self._message = _native.Message()
        self._api.timed_library.restype = c_void_p
        self._api.poolgen_problem_operand_count.restype = c_size_t
        self._api.poolgen_plan_scratch_bytes.restype = c_size_t

    def _call(self, name: str, *arguments: object) -> None:
        if getattr(self._api, name)(*arguments, byref(self._message)):
            raise ToolError(self._message.text.decode(errors="replace"))

    def _parse(self, problem: Problem) -> c_void_p:
        handle = c_void_p()
        self._call("poolgen_problem_create", problem.line().encode(), byref(handle))
        return handle

    def operands(self, problem: Problem) -> dict[str, tuple[torch.dtype, tuple[int, ...]]]:
        """Each one's type and its shape as stored, in a run's order."""
        handle, operand, found = self._parse(problem), _native.Operand(sizeof(_native.Operand)), {}
        for index in range(self._api.poolgen_problem_operand_count(handle)):
            place = (handle, c_size_t(index), c_int64(problem.boxes))
            self._call("poolgen_problem_operand", *place, byref(operand))
            shape = tuple(operand.shape[: operand.rank])
            found[operand.name.decode()] = (TYPES[_native.DTYPES[operand.dtype]], shape)
        return found

    def arrange(self, problem: Problem, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
        """Picks the operands. A wrong size is caught here, before any stray access."""
        operands = self.operands(problem)
        for name, wanted in operands.items():
            given = (tensors[name].dtype, stored_shape(tensors[name], problem.channels_last))
            if given != wanted:
                raise ToolError(f"{name} is {wanted}, but PyTorch's is {given}")
        return {name: tensors[name] for name in operands}

    def plan(self, kernel: str, problem: Problem, operands: list[int]) -> Call:
        device, plan, table = self._device, c_void_p(), c_void_p(self._api.timed_library())
        options = _PlanOptions(sizeof(_PlanOptions), self._target, kernel.encode(), device.context)
        source = (self._parse(problem), byref(table), c_size_t(1))
        self._call("poolgen_plan_create", *source, byref(options), byref(plan))

        args = _RunArgs(sizeof(_RunArgs), (c_void_p * len(operands))(*operands), len(operands))
        args.boxes, args.stream = problem.boxes, device.stream
        if size := self._api.poolgen_plan_scratch_bytes(plan, 1):
            scratch = torch.empty(size, dtype=torch.uint8, device=device.torch_device)
            args.scratch, args.scratch_bytes = device.share(scratch), size
        return lambda: self._call("poolgen_plan_run", plan, byref(args))
