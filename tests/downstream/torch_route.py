"""torch_route.py compile|convert|deploy [FILE]: one step of a PyTorch user's, for ./pytorch."""

import copy
import importlib
import sys
import warnings
from pathlib import Path
from typing import Any

import torch
import torchvision
from torch import Tensor, nn
from torch.nn import functional


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 32, 1), nn.MaxPool2d(5, 1, 2))

    def forward(self, image: Tensor) -> Tensor:
        heat = self.stem(image).sigmoid()
        peaks = heat * (functional.max_pool2d(heat, 7, 1, 3) == heat)
        return torchvision.ops.roi_align(heat + peaks, torch.tensor([[0.0, 2, 3, 40, 50]]), 4)


def check(ours: Any, stock: nn.Module, side: int) -> list[str]:
    """Returns the kernels that ran."""
    image = torch.rand(1, 3, side, side)
    ours(image)
    with torch.profiler.profile() as profile:
        result = ours(image)
    torch.testing.assert_close(result, stock(image), rtol=1e-4, atol=1e-4)
    kernels = [event.name for event in profile.events() if " shape=" in event.name]
    assert [name.split()[0] for name in kernels] == [
        f"poolgen::{kind}" for kind in ("max", "max", "roi_align")
    ], kernels
    return kernels


def main(step: str, file: str = "") -> None:
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    stock = Detector().eval()
    model = copy.deepcopy(stock)
    if step == "compile":
        assert "poolgen" not in sys.modules  # so PyTorch must find the backend by itself
        assert "post=" in check(torch.compile(model, backend="poolgen"), stock, 64)[1]

    package = importlib.import_module("poolgen.torch")
    assert Path(str(package.__file__)).is_relative_to(Path.cwd())
    warnings.simplefilter("error", package.FallbackWarning)
    if step == "convert":
        check(package.convert(model), stock, 64)
        package.save_kernels(file)
    elif step == "deploy":
        package.load_kernels(file)
        for side in (64, 57):
            check(package.convert(model), stock, side)
    assert "roi_align shape=" in package.report(model)


if __name__ == "__main__":
    main(*sys.argv[1:])
