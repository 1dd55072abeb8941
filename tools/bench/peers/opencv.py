"""OpenCV as a peer: dilations, box filters and downscaling by whole factors.

It comes from its makers' wheel, which has Intel's IPP where conda-forge's build does not.
"""

import importlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor

from peers.cases import Case
from peers.problem import Problem, Sizes
from peers.tensors import allocate
from peers.timing import Timer, python_timer
from peers.toolchain import OPENCV_WHEEL, use_wheels
from peers.trial import Outputs, Start

_MOST_CHANNELS = 4
_MOST_CALLS = 32  # it takes one image at a time, which is no way to pool hundreds of planes


def import_cv2() -> Any:
    use_wheels(OPENCV_WHEEL)
    return importlib.import_module("cv2")


def _steps_are_rows(problem: Problem) -> bool:
    """A sequence with more channels than a pixel can have is an image with a row for each step."""
    return problem.rank == 1 and problem.channels_last and problem.shape[1] > _MOST_CHANNELS


def _images(problem: Problem, tensor: Tensor) -> list[Any]:
    """The tensor as arrays of rows, columns and perhaps channels, which share its memory."""
    if problem.channels_last and problem.shape[1] > 1:
        stored = tensor.movedim(1, -1).numpy()
        return list(stored) if problem.rank == 2 or _steps_are_rows(problem) else [stored]
    planes = tensor.flatten(0, 1).numpy()
    return list(planes) if problem.rank == 2 else [planes]


def _x_and_y(problem: Problem, sizes: Sizes, elsewhere: int) -> Sizes:
    if problem.rank == 2:
        return sizes[::-1]
    return (elsewhere, *sizes) if _steps_are_rows(problem) else (*sizes, elsewhere)


class OpenCv:
    def __init__(self, threads: int) -> None:
        self._cv2 = import_cv2()
        self._cv2.setNumThreads(threads)
        self.versions = {"OpenCV": self._cv2.__version__}

    def settings(self, case: Case, outputs: Outputs, limit: float) -> Iterator[tuple[str, Start]]:
        problem = case.problem
        if problem.op not in ("max", "avg") or problem.dtype not in ("u8", "f32"):
            return
        if problem.backward or problem.indices or problem.in_zero or problem.is_dilated:
            return
        if not problem.kernel or problem.rank == 3 or problem.ceil_mode:
            return
        if problem.rank == 2 and problem.channels_last and problem.shape[1] > _MOST_CHANNELS:
            return
        if len(_images(problem, case.inputs["x"])) > _MOST_CALLS:
            return
        # Its box filter divides by the whole window, so it has no `divisor=valid` at a border.
        if problem.divisor != "padded" and any(problem.pad):
            return
        grows = any(m > n for m, n in zip(case.pooled_size, problem.spatial, strict=True))
        if set(problem.stride) == {1} and not grows:
            name, prepare = "dilate" if problem.op == "max" else "blur", self._filter
        elif problem.op == "avg" and problem.stride == problem.kernel and not any(problem.pad):
            name, prepare = "resize", self._resize
        else:
            return
        yield name, partial(self._start, partial(prepare, case, outputs["y"]), True)
        yield (
            f"{name} without IPP",
            partial(self._start, partial(prepare, case, outputs["y"]), False),
        )

    def _start(
        self, prepare: Callable[[], tuple[list[Callable[[], object]], Tensor]], use_ipp: bool
    ) -> tuple[Timer, Outputs]:
        calls, y = prepare()
        time_calls = python_timer(calls[0] if len(calls) == 1 else lambda: [f() for f in calls])

        def timer(repeats: int) -> float:
            self._cv2.ipp.setUseIPP(use_ipp)
            return time_calls(repeats)

        timer(1)
        return timer, {"y": y}

    def _filter(self, case: Case, y: Tensor) -> tuple[list[Callable[[], object]], Tensor]:
        """Its output is always as large as its input, so a smaller y is a corner of that."""
        problem, x, cv2 = case.problem, case.inputs["x"], self._cv2
        whole = y if y.shape == x.shape else allocate(x.shape, x.dtype, problem.channels_last)
        size, anchor = _x_and_y(problem, problem.kernel, 1), _x_and_y(problem, problem.pad, 0)
        # A constant border is zero for a box filter, and the lowest value for a dilation.
        options = {"anchor": anchor, "borderType": cv2.BORDER_CONSTANT}
        if problem.op == "max":
            function, window = cv2.dilate, torch.ones(size[::-1], dtype=torch.uint8).numpy()
        else:
            function, window = cv2.blur, size
        pairs = zip(_images(problem, x), _images(problem, whole), strict=True)
        corner = whole[tuple(map(slice, y.shape))]
        return [partial(function, source, window, out, **options) for source, out in pairs], corner

    def _resize(self, case: Case, y: Tensor) -> tuple[list[Callable[[], object]], Tensor]:
        problem, cv2 = case.problem, self._cv2
        across, down = _x_and_y(problem, problem.kernel, 1)
        calls: list[Callable[[], object]] = []
        for x, out in zip(_images(problem, case.inputs["x"]), _images(problem, y), strict=True):
            height, width = out.shape[:2]
            used = x[: height * down, : width * across]
            calls.append(partial(cv2.resize, used, (width, height), out, 0, 0, cv2.INTER_AREA))
        return calls, y
