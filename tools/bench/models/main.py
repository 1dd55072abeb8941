"""Times whole networks in PyTorch, each way with and without poolgen, and prints a row for each.

It fails if poolgen changes a network's output.
"""

import argparse
import copy
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch._inductor import config

import poolgen.torch
from models.networks import NETWORKS
from peers.inductor_setup import set_up_inductor

WAYS = ("eager", "channels_last", "inductor")
TOLERANCE = 1e-3  # of the output's largest magnitude

Step = Callable[[], Any]


def prepare(name: str, way: str) -> tuple[Step, Step]:
    """Returns a warm step without poolgen and one with it, once their outputs have agreed."""
    stock, image = NETWORKS[name].build()
    if way != "eager":
        stock = stock.to(memory_format=torch.channels_last)
        image = image.to(memory_format=torch.channels_last)
    stock(image)  # YOLO makes its anchors now, which would break a compiled graph
    ours = copy.deepcopy(stock)
    if way == "inductor":
        set_up_inductor()
        config.freezing = True  # folds the weights, which is Inductor's best setting for inference
        torch._dynamo.config.recompile_limit = 64  # the two backends share this allowance
        torch.compiler.reset()
        stock, ours = torch.compile(stock), torch.compile(ours, backend="poolgen")
    else:
        poolgen.torch.convert(ours)
    steps = partial(stock, image), partial(ours, image)
    for _ in range(3):  # a first call may set attributes, and so make the second compile again
        expected, actual = (_first(step()) for step in steps)
    error = float((actual - expected).abs().max() / expected.abs().max())
    if not error <= TOLERANCE:
        raise SystemExit(f"{name}, {way}: the outputs differ by {error:.1e}")
    return steps


def _first(outputs: Any) -> Tensor:
    return outputs if isinstance(outputs, Tensor) else outputs[0]


def measure(steps: list[Step], seconds: float) -> list[float]:
    """The median milliseconds of each step. They take turns, first in one order and then back."""
    times: list[list[float]] = [[] for _ in steps]
    turns, deadline = list(zip(steps, times, strict=True)), time.perf_counter() + seconds
    while len(times[0]) < 5 or time.perf_counter() < deadline:
        for step, taken in turns:
            start = time.perf_counter()
            step()
            taken.append(time.perf_counter() - start)
        turns.reverse()
    return [statistics.median(taken) * 1e3 for taken in times]


def row_of(name: str, times: list[float]) -> str:
    pairs = zip(times[::2], times[1::2], strict=True)
    return " | ".join([f"| {name}", *(f"{old:.1f} → {new:.1f}" for old, new in pairs)]) + " |"


def export(name: str, folder: Path) -> None:
    model, image = NETWORKS[name].build()
    folder.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(model, (image,), folder / f"{name}.onnx", opset_version=17, dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", choices=NETWORKS, action="append", help="default: all")
    parser.add_argument("--way", choices=WAYS, action="append", help="default: all")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=25, help="for a network; 0 only checks")
    parser.add_argument("--export", type=Path, metavar="DIR", help="only write ONNX models there")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    torch.set_grad_enabled(False)
    ways = arguments.way or WAYS
    if not arguments.export:
        print("| network, ms without → with poolgen |", " | ".join(ways), "|")
    for name in arguments.network or NETWORKS:
        if arguments.export:
            export(name, arguments.export)
            continue
        steps = [step for way in ways for step in prepare(name, way)]
        if arguments.seconds:
            print(row_of(name, measure(steps, arguments.seconds)), flush=True)
        else:
            print(f"| {name} |", " | ".join("equal" for _ in ways), "|", flush=True)


if __name__ == "__main__":
    main()
