"""mmcv's CPU kernels for rotated boxes: a peer, and the differential test's expected results."""

import functools
import importlib.metadata
import importlib.util
from collections.abc import Iterator
from importlib.machinery import PathFinder
from typing import Any

import torch
from torch import Tensor

from peers import sampled_boxes, torch_ops
from peers.cases import Case
from peers.errors import ToolError
from peers.problem import Problem
from peers.timing import Timer, python_timer
from peers.trial import Outputs, Start


@functools.cache
def _extension() -> Any:
    """Only the compiled module is loaded, because the package around it needs OpenCV."""
    package = importlib.util.find_spec("mmcv")
    spec = package and PathFinder.find_spec("mmcv._ext", package.submodule_search_locations)
    if not spec or not spec.loader:
        raise ToolError("mmcv is missing; run this with tools/bench/peers/python")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def serves(problem: Problem) -> bool:
    return problem.rotated and not problem.has_roi_options


def _one_level(problem: Problem) -> torch_ops.Forward:
    options = (*problem.output, problem.scale, problem.samples, problem.aligned, problem.clockwise)

    class Rotated(torch.autograd.Function):  # type: ignore[misc]
        @staticmethod
        def forward(context: Any, x: Tensor, rois: Tensor) -> Tensor:
            context.rois, context.shape = rois, x.shape
            y = x.new_empty(len(rois), x.shape[1], *problem.output)
            if len(rois):
                _extension().roi_align_rotated_forward(x, rois, y, *options)
            return y

        @staticmethod
        def backward(context: Any, dy: Tensor) -> tuple[Tensor, None]:
            dx = dy.new_zeros(context.shape)
            _extension().roi_align_rotated_backward(dy, context.rois, dx, *options)
            return dx, None

    def pool(x: Tensor, rois: Tensor) -> Tensor:
        angles = sampled_boxes.radians(problem, rois).to(x.dtype)
        # The kernel takes any x for a dense, channels-first one.
        return Rotated.apply(x.contiguous(), torch.cat([rois[:, :5], angles[:, None]], 1))

    return pool


def forward(problem: Problem) -> torch_ops.Forward:
    return torch_ops.pyramid(problem, _one_level) if problem.levels > 1 else _one_level(problem)


class Mmcv:
    def __init__(self, _threads: int) -> None:
        """Its kernels have only one."""
        self.versions = {"mmcv": importlib.metadata.version("mmcv")}

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Iterator[tuple[str, Start]]:
        problem = case.problem

        def start() -> tuple[Timer, Outputs]:
            # It has no channels-last kernel, and is spared the time of transposing.
            inputs = {name: tensor.contiguous() for name, tensor in case.inputs.items()}
            call = torch_ops.bind(problem, forward(problem), inputs)
            return python_timer(call), torch_ops.name_outputs(problem, call())

        if serves(problem) and problem.dtype == "f32":
            yield "channels-first", start
