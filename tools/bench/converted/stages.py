"""Networks and stages of networks in which pooling is most of the work, exported as users would."""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch
import torchvision

from models.networks import suppress
from peers.toolchain import use_wheels

Feeds = dict[str, Any]


def _export(function: Callable[..., Any], inputs: Feeds, path: Path, **options: Any) -> Feeds:
    module = type("Stage", (torch.nn.Module,), {"forward": staticmethod(function)})().eval()
    options = {"opset_version": 17, "dynamo": False} | options
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(module, tuple(inputs.values()), path, input_names=[*inputs], **options)
    return {name: tensor.numpy() for name, tensor in inputs.items()}


def _pyramid(path: Path, **options: Any) -> Feeds:
    """Mask R-CNN's, for 1000 boxes on an image of 800x1216."""
    maps = {f"level{i}": torch.randn(1, 256, 200 >> i, 304 >> i) for i in range(4)}
    pool = torchvision.ops.MultiScaleRoIAlign([*maps], 7, 2)
    image = torch.tensor([1216.0, 800.0])
    sides = 32 * 20 ** torch.rand(1000, 1) * (0.8 + 0.4 * torch.rand(1000, 2))
    starts = torch.rand(1000, 2) * (image - sides)

    def pooled(*inputs: Any) -> Any:
        return pool(dict(zip(maps, inputs, strict=False)), [inputs[-1]], [(800, 1216)])

    return _export(
        pooled, maps | {"boxes": torch.hstack([starts, starts + sides])}, path, **options
    )


def _pyramid_by_dynamo(path: Path) -> Feeds:
    use_wheels("onnxscript==0.7.2", "onnx_ir==1.2.0")
    return _pyramid(path, dynamo=True, opset_version=20, verbose=False)


def _suppression(path: Path, **options: Any) -> Feeds:
    """SuperPoint's five 9x9 pools and their comparisons, on scores of 480x640."""
    return _export(suppress, {"scores": torch.rand(1, 1, 480, 640)}, path, **options)


def _detector(path: Path) -> Feeds:
    """Faster R-CNN on MobileNet at its usual size, where all 1000 proposals are left to
    pool. The weights are random, so the thresholds are lowered to let boxes through."""
    image = torch.rand(3, 800, 800)
    detector = torchvision.models.detection.fasterrcnn_mobilenet_v3_large_fpn(
        weights_backbone=None, rpn_score_thresh=0.0, box_score_thresh=0.013
    ).requires_grad_(False)
    for module in detector.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.momentum = 1.0
    # This sets their statistics, without which the signal vanishes.
    detector.backbone(detector.transform([image])[0].tensors)
    detector.eval()
    return _export(lambda image: detector([image])[0]["scores"], {"image": image}, path)


# Each writes a model, and returns inputs for it.
STAGES: dict[str, Callable[[Path], Feeds]] = {
    "pyramid": partial(_pyramid, dynamic_axes={"boxes": {0: "boxes"}}),
    "pyramid_by_dynamo": _pyramid_by_dynamo,
    "detector_800": _detector,
    "suppression": _suppression,
    "suppression_any_size": partial(_suppression, dynamic_axes={"scores": {2: "h", 3: "w"}}),
}
