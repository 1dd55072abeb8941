"""What the comparison needs from CUDA or OpenCL."""

from collections.abc import Callable
from typing import Protocol

from torch import Tensor

from peers.timing import Timer

Call = Callable[[], object]  # queues some work


class Device(Protocol):
    torch_device: str  # where the tensors live and PyTorch runs
    clock: str  # what `timer` reads
    context: int | None
    stream: int

    def share(self, tensor: Tensor) -> int:
        """What a plan takes for this dense tensor. It lasts until `release`."""

    def send(self, tensor: Tensor, handle: int) -> None:
        """Brings the device up to date with a shared tensor."""

    def fetch(self, tensor: Tensor, handle: int) -> None:
        """Brings a shared tensor up to date with the device."""

    def copies(self, size: int) -> dict[str, Call]:
        """Ways to copy so many bytes within the device."""

    def timer(self, call: Call) -> Timer: ...

    def wait(self) -> None: ...

    def release(self) -> None: ...
