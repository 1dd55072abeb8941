"""CUDA as PyTorch offers it. Plans and cuDNN work on its tensors, in its context, on one stream."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from gpu_bundle.device import Call
from peers.errors import ToolError
from peers.timing import SAMPLE_SECONDS, Timer

MOST_CALLS_IN_A_GRAPH = 200


def _seconds(call: Call, repeats: int) -> float:
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    call()  # keeps the device busy while the timed work is queued
    start.record()
    for _ in range(repeats):
        call()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1000


@dataclass(frozen=True)
class Graph:
    """Many calls in a row, which replay without Python or a launch between them."""

    replay: Call
    calls: int
    source: Call  # owns the memory that the graph uses

    def timer(self, repeats: int) -> float:
        replays = math.ceil(repeats / self.calls)
        return _seconds(self.replay, replays) * repeats / (replays * self.calls)


class CudaDevice:
    torch_device = "cuda"
    clock = "events"
    context: int | None = None  # the thread's, which is PyTorch's

    def __init__(self) -> None:
        if not torch.cuda.is_available():
            raise ToolError(f"PyTorch {torch.__version__} sees no CUDA device")
        # The default stream cannot be captured, and a gradient runs where its forward pass did.
        self._stream = torch.cuda.Stream()
        torch.cuda.set_stream(self._stream)
        self.stream = int(self._stream.cuda_stream)
        self._shared: list[Tensor] = []

    def share(self, tensor: Tensor) -> int:
        self._shared.append(tensor)
        return int(tensor.data_ptr())

    def send(self, tensor: Tensor, handle: int) -> None:
        """The tensor is on the device already."""

    def fetch(self, tensor: Tensor, handle: int) -> None:
        """PyTorch reads it on the stream that wrote it."""

    def copies(self, size: int) -> dict[str, Call]:
        """In a graph the driver's copy may be the slower one, which would flatter poolgen."""
        source = torch.randn(size // 4, device=self.torch_device)
        target = torch.empty_like(source)
        return {
            "driver": lambda: target.copy_(source),
            "kernel": lambda: torch.neg(source, out=target),
        }

    def capture(self, call: Call) -> Graph:
        """In the strictest mode, where allocating or waiting is an error."""
        each = max(_seconds(call, 3) / 3, 1e-9)
        calls = min(math.ceil(SAMPLE_SECONDS / each), MOST_CALLS_IN_A_GRAPH)
        graph = torch.cuda.CUDAGraph()
        graph.capture_begin(capture_error_mode="global")
        for _ in range(calls):
            call()
        graph.capture_end()
        return Graph(graph.replay, calls, call)

    def timer(self, call: Call) -> Timer:
        return lambda repeats: _seconds(call, repeats)

    def wait(self) -> None:
        torch.cuda.synchronize()

    def release(self) -> None:
        self.wait()
        self._shared.clear()
        torch.cuda.empty_cache()  # or the pools of finished graphs pile up
