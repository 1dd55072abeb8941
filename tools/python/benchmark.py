"""Checks that torchvision's models give the same outputs after poolgen.torch.convert, and times
them. It also times the cost of one call. Run it with tools/bench/peers/python."""

import argparse
import copy
import statistics
import time
import timeit
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
import torchvision
from torch import Tensor, nn

import poolgen
import poolgen.torch

POOLING = (nn.MaxPool2d, nn.AdaptiveAvgPool2d, torchvision.ops.MultiScaleRoIAlign)
TOLERANCE = 1e-3  # of a tensor's largest magnitude


class Case(NamedTuple):
    name: str
    model: nn.Module
    step: Callable[[nn.Module], list[Tensor]]  # returns what must agree
    rounds: int


def calibrate(model: nn.Module, images: Tensor) -> None:
    """Without real statistics, random weights make the signal vanish or explode with depth."""
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.momentum = 1.0
    with torch.no_grad():
        model.train()(images)
    model.eval()


def googlenet(layout: torch.memory_format, trains: bool) -> Case:
    model = torchvision.models.googlenet(init_weights=False, aux_logits=False, dropout=0.0)
    calibrate(model, torch.rand(2, 3, 224, 224))
    images = torch.rand(4 if trains else 1, 3, 224, 224).to(memory_format=layout)

    def step(net: nn.Module) -> list[Tensor]:
        with torch.set_grad_enabled(trains):
            logits = net(images)
        if not trains:
            return [logits]
        gradients = torch.autograd.grad(logits.square().mean(), list(net.parameters()))
        return [logits, torch.cat([gradient.reshape(-1) for gradient in gradients])]

    name = "GoogLeNet, training step on 4 images" if trains else "GoogLeNet, 1 image"
    return Case(name, model.to(memory_format=layout).train(trains), step, 5 if trains else 31)


def mask_rcnn(layout: torch.memory_format, height: int) -> Case:
    width = height * 4 // 3
    model = torchvision.models.detection.maskrcnn_resnet50_fpn(
        weights=None, weights_backbone=None, box_score_thresh=0, min_size=height, max_size=width
    )
    calibrate(model.backbone, torch.randn(1, 3, 256, 256))
    image = torch.rand(3, height, width)

    def step(net: nn.Module) -> list[Tensor]:
        pooled: list[Tensor] = []
        heads = (net.roi_heads.box_roi_pool, net.roi_heads.mask_roi_pool)
        hooks = [head.register_forward_hook(lambda *seen: pooled.append(seen[2])) for head in heads]
        with torch.no_grad():
            (found,) = net([image])
        for hook in hooks:
            hook.remove()
        counts = [len(features) for features in pooled]
        if counts != [1000, 100]:
            raise SystemExit(f"{counts} boxes reached the ROI heads, not 1000 and 100")
        # Scores that all but tie may swap places, so the order must come from something else.
        order = (found["labels"] * 4 * width + found["boxes"].sum(1).double()).argsort()
        return [pooled[0], *(found[key][order] for key in ("labels", "boxes", "scores", "masks"))]

    name = f"Mask R-CNN, 1 image of {height}x{width}"
    return Case(name, model.to(memory_format=layout).eval(), step, 3)


def difference(ours: list[Tensor], theirs: list[Tensor]) -> float:
    """The largest, as a share of its tensor's largest magnitude."""
    shares = [(a - b).abs().max() / b.abs().max() for a, b in zip(ours, theirs, strict=True)]
    return float(torch.stack(shares).detach().max())


class Stopwatch:
    """Times whole steps of a model, and the forward passes of its pooling modules within them."""

    def __init__(self, model: nn.Module) -> None:
        self._model, self._started = model, 0.0
        self.whole: list[float] = []
        self.pooling: list[float] = []
        for module in model.modules():
            if isinstance(module, POOLING):
                module.register_forward_pre_hook(self._start)
                module.register_forward_hook(self._stop)

    def _start(self, *_: Any) -> None:
        self._started = time.perf_counter()

    def _stop(self, *_: Any) -> None:
        self.pooling[-1] += time.perf_counter() - self._started

    def time(self, step: Callable[[nn.Module], Any]) -> None:
        self.pooling.append(0.0)
        start = time.perf_counter()
        step(self._model)
        self.whole.append(time.perf_counter() - start)


def compare(case: Case, layout: str, rounds: int | None) -> None:
    models = case.model, poolgen.torch.convert(copy.deepcopy(case.model))
    worst = difference(case.step(models[1]), case.step(models[0]))
    if not worst <= TOLERANCE:
        raise SystemExit(f"{case.name}, {layout}: the outputs differ by {worst:.1e}")
    row = [case.name, layout, f"{worst:.0e}" if worst else "0"]
    if rounds != 0:
        watches = [Stopwatch(model) for model in models]
        for _ in range(rounds or case.rounds):
            for watch in watches:
                watch.time(case.step)
        before, after = (statistics.median(watch.whole) * 1e3 for watch in watches)
        pooling = [f"{statistics.median(watch.pooling) * 1e3:.1f}" for watch in watches]
        row += [" → ".join(pooling), f"{before:.1f} → {after:.1f}", f"{1 - after / before:.0%}"]
    print("|", " | ".join(row), "|", flush=True)


def time_calls() -> None:
    """On a layer so small that its kernel takes no time."""
    x = torch.rand(1, 1, 8, 8)
    names: dict[str, Any] = {
        "pool": poolgen.compile("max shape=1x1x8x8 kernel=2"),
        "any_size": poolgen.compile("max shape=?x1x?x? kernel=2"),
        "ours": poolgen.torch.MaxPool2d(2),
        "theirs": nn.MaxPool2d(2),
        "x": x.numpy(),
        "y": torch.empty(1, 1, 4, 4).numpy(),
        "tensor": x,
        "leaf": x.clone().requires_grad_(),
    }
    calls = ["pool(x, out=y)", "pool(x)", "any_size(x)", "pool(tensor)"]
    calls += [f"{module}({x})" for x in ("tensor", "leaf") for module in ("ours", "theirs")]
    for call in calls:
        seconds = min(timeit.repeat(call, number=200, repeat=50, globals=names)) / 200
        print(f"| `{call}` | {seconds * 1e6:.1f} µs |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["calls", "googlenet", "training", "mask_rcnn"], nargs="+")
    parser.add_argument("--layout", choices=["contiguous", "channels_last"], action="append")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="timed steps of each model; 0 only checks")
    parser.add_argument("--height", type=int, default=800, help="of Mask R-CNN's image")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    if "calls" in arguments.what:
        time_calls()
    if models := [what for what in arguments.what if what != "calls"]:
        print("| model | layout | difference | pooling, ms | whole, ms | saved |")
    for what in models:
        for layout in arguments.layout or ["contiguous", "channels_last"]:
            torch.manual_seed(0)
            storage = torch.contiguous_format if layout == "contiguous" else torch.channels_last
            if what == "mask_rcnn":
                case = mask_rcnn(storage, arguments.height)
            else:
                case = googlenet(storage, trains=what == "training")
            compare(case, layout, arguments.rounds)


if __name__ == "__main__":
    main()
