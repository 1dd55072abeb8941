"""The OpenCL device that the runner takes. Tensors stay on the CPU, and so does PyTorch."""

import ctypes
import time
from ctypes import byref, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

from torch import Tensor

from gpu_bundle.device import Call
from peers.errors import ToolError
from peers.timing import Timer

_TYPE_GPU, _TYPE_ALL = 1 << 2, 0xFFFFFFFF
_READ_WRITE = c_uint64(1)
_BLOCKING = 1
_START = c_size_t(0)


class OpenclDevice:
    torch_device = "cpu"
    clock = "host"

    def __init__(self) -> None:
        self._driver = ctypes.CDLL("libOpenCL.so.1")
        self._buffers: list[int] = []
        device = self._find_device()
        context = self._create("clCreateContext", None, 1, byref(device), None, None)
        self.context: int | None = context
        self.stream = self._create("clCreateCommandQueue", c_void_p(context), device, c_uint64(0))

    def _find_device(self) -> c_void_p:
        platforms, count, device = (c_void_p * 16)(), c_uint32(), c_void_p()
        self._call("clGetPlatformIDs", len(platforms), platforms, byref(count))
        for kind in (_TYPE_GPU, _TYPE_ALL):
            for platform in platforms[: count.value]:
                arguments = (c_void_p(platform), c_uint64(kind), 1, byref(device), None)
                if self._driver.clGetDeviceIDs(*arguments) == 0:
                    return device
        raise ToolError("no OpenCL device")

    def _call(self, name: str, *arguments: object) -> None:
        if error := getattr(self._driver, name)(*arguments):
            raise ToolError(f"{name} failed with error {error}")

    def _create(self, name: str, *arguments: object) -> int:
        function, error = getattr(self._driver, name), c_int32()
        function.restype = c_void_p
        handle = function(*arguments, byref(error))
        if error.value:
            raise ToolError(f"{name} failed with error {error.value}")
        return int(handle)

    def _enqueue(self, name: str, *arguments: object) -> None:
        self._call(name, c_void_p(self.stream), *arguments, 0, None, None)

    def _allocate(self, size: int) -> int:
        arguments = (c_void_p(self.context), _READ_WRITE, c_size_t(size), None)
        self._buffers.append(self._create("clCreateBuffer", *arguments))
        return self._buffers[-1]

    def _transfer(self, name: str, tensor: Tensor, handle: int) -> None:
        host = (c_size_t(tensor.nbytes), c_void_p(tensor.data_ptr()))
        self._enqueue(name, c_void_p(handle), _BLOCKING, _START, *host)

    def share(self, tensor: Tensor) -> int:
        handle = self._allocate(tensor.nbytes)
        self.send(tensor, handle)
        return handle

    def send(self, tensor: Tensor, handle: int) -> None:
        self._transfer("clEnqueueWriteBuffer", tensor, handle)

    def fetch(self, tensor: Tensor, handle: int) -> None:
        self._transfer("clEnqueueReadBuffer", tensor, handle)

    def copies(self, size: int) -> dict[str, Call]:
        ends = (c_void_p(self._allocate(size)), c_void_p(self._allocate(size)))
        span = (_START, _START, c_size_t(size))
        return {"driver": lambda: self._enqueue("clEnqueueCopyBuffer", *ends, *span)}

    def timer(self, call: Call) -> Timer:
        def timer(repeats: int) -> float:
            start = time.perf_counter()
            for _ in range(repeats):
                call()
            self.wait()
            return time.perf_counter() - start

        return timer

    def wait(self) -> None:
        self._call("clFinish", c_void_p(self.stream))

    def release(self) -> None:
        self.wait()
        while self._buffers:
            self._call("clReleaseMemObject", c_void_p(self._buffers.pop()))
