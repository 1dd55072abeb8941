"""The networks, with random weights. Each takes one tensor, and its first output is compared."""

import importlib
import os
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
import torchvision
from torch import Tensor, nn
from torch.nn import functional

from peers.toolchain import OPENCV_WHEEL, cache_folder, use_wheels

_YAML = "pyyaml==6.0.5"


class Network(NamedTuple):
    make: Callable[[], nn.Module]
    shape: tuple[int, ...]

    def build(self) -> tuple[nn.Module, Tensor]:
        """The same model and image on every call."""
        torch.manual_seed(0)
        return self.make().eval().requires_grad_(False), torch.rand(self.shape)


def _calibrated(model: nn.Module, side: int, prepare: Any = torch.clone) -> nn.Module:
    """Without real statistics, random weights make the signal vanish or explode with depth."""
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.momentum = 1.0
    with torch.no_grad():
        model.train()(prepare(torch.rand(2, 3, side, side)))
    return model


def _torchvision(name: str, side: int, **options: Any) -> Network:
    return Network(
        lambda: _calibrated(torchvision.models.get_model(name, **options), side), (1, 3, side, side)
    )


def _timm(name: str) -> Network:
    def make() -> nn.Module:
        use_wheels("timm==1.0.32", _YAML)
        return _calibrated(importlib.import_module("timm").create_model(name), 224)

    return Network(make, (1, 3, 224, 224))


def _yolo(name: str) -> Network:
    def make() -> nn.Module:
        # Unless it is told otherwise, it looks for the network and writes to the user's settings.
        os.environ.update(YOLO_OFFLINE="true", YOLO_CONFIG_DIR=str(cache_folder()))
        os.environ.update(YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
        use_wheels("ultralytics==8.4.190", _YAML, OPENCV_WHEEL)
        threads = torch.get_num_threads()
        tasks = importlib.import_module("ultralytics.nn.tasks")
        torch.set_num_threads(threads)
        model = _calibrated(tasks.DetectionModel(f"{name}.yaml", verbose=False), 320)
        model.model[-1].export, model.model[-1].format = True, "onnx"  # returns only detections
        return model.eval().fuse(verbose=False)

    return Network(make, (1, 3, 320, 320))


class FasterRcnn(nn.Module):
    """torchvision's, on MobileNet. 1000 proposals reach its box head."""

    def __init__(self) -> None:
        super().__init__()
        self.net = torchvision.models.detection.fasterrcnn_mobilenet_v3_large_fpn(
            weights_backbone=None,
            min_size=320,
            max_size=320,
            rpn_score_thresh=0.0,
            box_score_thresh=0.015,  # a few boxes pass, though every class starts near 1 in 91
        )
        _calibrated(self.net.backbone, 320, self.net.transform.normalize)

    def forward(self, image: Tensor) -> tuple[Tensor, ...]:
        (found,) = self.net([image[0]])
        return found["scores"], found["boxes"], found["labels"]


class SuperPoint(nn.Module):
    """The detector of DeTone, Malisiewicz and Rabinovich (2018), with the usual suppression."""

    def __init__(self) -> None:
        super().__init__()

        def block(inputs: int, outputs: int) -> list[nn.Module]:
            return [nn.Conv2d(inputs, outputs, 3, padding=1), nn.ReLU(inplace=True)]

        layers: list[nn.Module] = []
        for inputs, outputs in ((1, 64), (64, 64), (64, 128), (128, 128)):
            layers += [*block(inputs, outputs), *block(outputs, outputs), nn.MaxPool2d(2)]
        self.encoder = nn.Sequential(*layers[:-1])
        self.detector = nn.Sequential(*block(128, 256), nn.Conv2d(256, 65, 1))
        self.descriptor = nn.Sequential(*block(128, 256), nn.Conv2d(256, 256, 1))
        for module in self.modules():
            if isinstance(module, nn.Conv2d):
                nn.init.kaiming_normal_(module.weight)

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        features = self.encoder(image)
        scores = functional.pixel_shuffle(self.detector(features).softmax(1)[:, :-1], 8)
        return suppress(scores), functional.normalize(self.descriptor(features), dim=1)


def suppress(scores: Tensor, radius: int = 4) -> Tensor:
    """Keeps the peaks, and then twice more those that remain outside the kept peaks' windows."""

    def widen(x: Tensor) -> Tensor:
        return functional.max_pool2d(x, 2 * radius + 1, 1, radius)

    zeros = torch.zeros_like(scores)
    kept = scores == widen(scores)
    for _ in range(2):
        covered = widen(kept.float()) > 0
        rest = torch.where(covered, zeros, scores)
        kept = kept | ((rest == widen(rest)) & ~covered)
    return torch.where(kept, scores, zeros)


_PLAIN = {"init_weights": False, "aux_logits": False}

NETWORKS = {
    "resnet18": _torchvision("resnet18", 224),
    "googlenet": _torchvision("googlenet", 224, **_PLAIN),
    "inception_v3": _torchvision("inception_v3", 299, **_PLAIN),
    "squeezenet1_1": _torchvision("squeezenet1_1", 224),
    "efficientnet_b0": _timm("efficientnet_b0"),
    "poolformer_s12": _timm("poolformer_s12"),
    "yolov8n": _yolo("yolov8n"),
    "faster_rcnn": Network(FasterRcnn, (1, 3, 320, 320)),
    "superpoint": Network(SuperPoint, (1, 1, 240, 320)),
}
