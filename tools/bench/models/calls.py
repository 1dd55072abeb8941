"""Times the fixed cost of a call, on a layer so small that its kernel takes no time."""

import argparse
import timeit
from typing import Any

import torch
from torch import nn

import poolgen
import poolgen.torch


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    torch.set_num_threads(1)
    x = torch.rand(1, 1, 8, 8)
    names: dict[str, Any] = {
        "pool": poolgen.compile("max shape=1x1x8x8 kernel=2"),
        "ours": poolgen.torch.MaxPool2d(2),
        "theirs": nn.MaxPool2d(2),
        "x": x.numpy(),
        "y": torch.empty(1, 1, 4, 4).numpy(),
        "tensor": x,
        "leaf": x.clone().requires_grad_(),
    }
    calls = ["pool(x, out=y)", "pool(x)", "pool(tensor)"]
    calls += [f"{module}({x})" for x in ("tensor", "leaf") for module in ("ours", "theirs")]
    timers = [timeit.Timer(call, globals=names) for call in calls]
    rounds = [[timer.timeit(200) / 200 for timer in timers] for _ in range(100)]
    for call, seconds in zip(calls, zip(*rounds, strict=True), strict=True):
        print(f"| `{call}` | {min(seconds) * 1e6:.1f} µs |")


if __name__ == "__main__":
    main()
