"""The forms in which ROI modules take boxes. TorchScript compiles this file."""

from typing import TypeAlias

import torch
from torch import Tensor

Boxes: TypeAlias = Tensor | list[Tensor]


def rois_of(boxes: Boxes, numbers: int = 4) -> Tensor:
    """A row of f32 for each box: its image's place in the batch, and then that many numbers."""
    if isinstance(boxes, Tensor):
        is_fit = boxes.dim() == 2 and boxes.size(1) == numbers + 1
        torch._assert(is_fit, f"boxes must be a Tensor[K, {numbers + 1}]")
        return boxes.detach().float()
    torch._assert(len(boxes) > 0, "a list of boxes must have a tensor for each image")
    rows = []
    for image, own in enumerate(boxes):
        is_fit = isinstance(own, Tensor) and own.dim() == 2 and own.size(1) == numbers
        torch._assert(is_fit, f"each image's boxes must be a Tensor[L, {numbers}]")
        rows.append(torch.nn.functional.pad(own.detach().float(), (1, 0), value=float(image)))
    return torch.cat(rows)
