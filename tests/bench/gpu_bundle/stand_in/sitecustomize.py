"""Python loads this on starting. In the bundle's worker, it stands the CPU in for torch.cuda.

Calls must fit the real classes' signatures. With STAND_IN_GRAPH=empty, a plan's launches miss the
graph, as they would on the wrong stream.
"""

import os
import sys
import time
from collections.abc import Callable
from typing import Any
from unittest import mock


class Event:
    def __init__(self, enable_timing: bool) -> None:
        assert enable_timing
        self.moment = 0.0

    def record(self) -> None:
        self.moment = time.perf_counter()

    def synchronize(self) -> None:
        assert self.moment

    def elapsed_time(self, end: "Event") -> float:
        return (end.moment - self.moment) * 1000


def stand_in() -> None:
    import torch

    from gpu_bundle.cuda import CudaDevice

    real_graph, real_capture = torch.cuda.CUDAGraph, CudaDevice.capture

    def capture(device: CudaDevice, call: Callable[[], object]) -> Any:
        graph = mock.create_autospec(real_graph, instance=True)
        is_lost = "STAND_IN_GRAPH" in os.environ and "Library.plan" in call.__qualname__
        graph.replay = (lambda: None) if is_lost else call
        with mock.patch("torch.cuda.CUDAGraph", lambda: graph):
            captured = real_capture(device, call)
        graph.capture_end.assert_called_once()
        return captured

    for name in ("is_available", "set_stream", "synchronize", "empty_cache"):
        mock.patch(f"torch.cuda.{name}", autospec=True).start()
    mock.patch("torch.cuda.Stream", lambda: mock.Mock(cuda_stream=1 << 40)).start()
    mock.patch("torch.cuda.Event", Event).start()
    mock.patch.multiple(CudaDevice, torch_device="cpu", capture=capture).start()


if "gpu_bundle.worker" in sys.orig_argv:
    stand_in()
