"""Seeded inputs for a problem, and the outputs that PyTorch says they must give."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from peers import torch_ops
from peers.errors import UnsupportedError
from peers.problem import Problem
from peers.tensors import TYPES, allocate, difference

Draw = Callable[[Problem], Tensor]


@dataclass(frozen=True)
class Case:
    problem: Problem
    inputs: dict[str, Tensor]  # by operand name; a kernel may need only some of them
    expected: dict[str, Tensor]

    @property
    def pooled_size(self) -> tuple[int, ...]:
        """The spatial extents of the forward pass's y."""
        return tuple((self.inputs["dy"] if self.problem.backward else self.expected["y"]).shape[2:])

    def fresh_outputs(self) -> dict[str, Tensor]:
        channels_last = self.problem.channels_last
        return {
            name: allocate(tensor.shape, _operand_type(self.problem, name), channels_last)
            for name, tensor in self.expected.items()
        }

    def difference(self, actual: dict[str, Tensor]) -> str | None:
        return difference(self.problem, self.inputs, self.expected, actual)


def coarse_noise(shape: tuple[int, ...], limit: int = 4) -> Tensor:
    """Sixteenths, whose sums are exact in any order, so that long sums need no extra tolerance."""
    return torch.randint(-16 * limit, 16 * limit + 1, shape, dtype=torch.float32) / 16


def random_x(problem: Problem) -> Tensor:
    if problem.is_quantised:
        limits = torch.iinfo(TYPES[problem.dtype])
        return torch.randint(limits.min, limits.max + 1, problem.shape, dtype=TYPES[problem.dtype])
    if problem.op == "subsample" or problem.divisor.isdecimal():
        return coarse_noise(problem.shape)
    x = torch.randn(problem.shape, dtype=_oracle_type(problem))
    # Other powers of a negative number are undefined, or cancel.
    return x.abs() + 1 / 16 if problem.op == "lp" and problem.p % 2 else x


def boxes_inside(problem: Problem) -> Tensor:
    """Boxes anywhere inside the map, with sides log-uniform from 4 to 32 cells: in a pyramid, the
    cells of a random level. Rotated ones are then turned by any angle, and may stick out."""
    extent = torch.tensor(problem.spatial[::-1])
    sides = 4 * 8 ** torch.rand(problem.boxes, problem.rank)
    if problem.levels > 1:
        sides *= 2 ** torch.randint(problem.levels, (problem.boxes, 1))
    sides = torch.minimum(sides, extent)
    corner = torch.rand(problem.boxes, problem.rank) * (extent - sides)
    images = torch.randint(problem.shape[0], (problem.boxes, 1))
    upright = torch.cat([images, corner / problem.scale, (corner + sides) / problem.scale], 1)
    if not problem.rotated:
        return upright
    return turned(problem, upright, torch.rand(problem.boxes, 1) - 0.5)


def turned(problem: Problem, upright: Tensor, turns: Tensor) -> Tensor:
    """The rows of upright boxes as those of rotated ones, with angles given in whole turns."""
    images, first, last = upright.split([1, 2, 2], 1)
    angles = turns * (360 if problem.angle_unit == "degrees" else math.tau)
    return torch.cat([images, (first + last) / 2, last - first, angles], 1)


def _operand_type(problem: Problem, name: str) -> torch.dtype:
    if name == "indices":
        return TYPES[problem.indices or ("i32" if problem.is_roi else "i64")]
    return TYPES["f32" if name == "rois" else problem.dtype]


def _oracle_type(problem: Problem) -> torch.dtype:
    # PyTorch rounds some 16-bit sums at every step, and works out a box's geometry in x's type.
    # poolgen does both in f32.
    return torch.float64 if problem.dtype == "f64" and not problem.is_roi else torch.float32


def _for_oracle(problem: Problem, name: str, tensor: Tensor) -> Tensor:
    if name == "indices":
        return tensor.long()
    if name in problem.level_shapes and problem.is_quantised and problem.op != "max":
        return tensor.float() - problem.in_zero
    if problem.op == "max" and problem.rank == 3:
        # Its channels-last kernel forgets the depth in the index of a window of -inf.
        tensor = tensor.clone(memory_format=torch.contiguous_format)
    return tensor.to(_oracle_type(problem))


def make_case(
    problem: Problem,
    draw_x: Draw = random_x,
    draw_boxes: Draw = boxes_inside,
    oracle: Callable[[Problem], torch_ops.Forward] = torch_ops.forward,
) -> Case:
    """The data comes from PyTorch's generator, which the caller seeds."""
    if problem.is_dilated and problem.op != "max":
        raise UnsupportedError("PyTorch, which checks every result, dilates only max")
    inputs: dict[str, Tensor] = {}
    wide: dict[str, Tensor] = {}

    def add(name: str, values: Tensor) -> None:
        stored = allocate(values.shape, _operand_type(problem, name), problem.channels_last)
        inputs[name] = stored.copy_(values)
        wide[name] = _for_oracle(problem, name, stored)

    for name, shape in problem.level_shapes.items():
        add(name, draw_x(replace(problem, shape=shape)))
    if problem.is_roi:
        add("rois", draw_boxes(problem))
    elif problem.op == "subsample":
        add("weight", coarse_noise(problem.shape[1:2], 1))
        add("bias", coarse_noise(problem.shape[1:2], 1))
    elif problem.op == "unpool":
        add("indices", _unpool_indices(problem))

    first_pass = problem.forward_pass()
    try:
        function = oracle(problem)
        results = torch_ops.name_outputs(first_pass, torch_ops.bind(first_pass, function, wide)())
    except (NotImplementedError, RuntimeError) as error:
        raise UnsupportedError(f"PyTorch, which checks every result, refuses it: {error}") from None
    if problem.is_quantised and problem.op != "max":
        limits = torch.iinfo(TYPES[problem.dtype])
        results["y"] = (results["y"].round() + problem.in_zero).clamp(limits.min, limits.max)
    if not problem.backward:
        return Case(problem, inputs, results)

    for name, values in results.items():
        add(name, values)
    add("dy", coarse_noise(results["y"].shape))
    if problem.op == "lp":
        # The kernel is handed y as stored, whereas autograd keeps its own unrounded copy.
        rounding = (results["y"] / wide["y"]).nan_to_num(1)
        wide["dy"] = wide["dy"] * rounding ** (problem.p - 1)
    gradients = torch_ops.bind(problem, function, wide)()
    return Case(problem, inputs, torch_ops.name_outputs(problem, gradients))


def _unpool_indices(problem: Problem) -> Tensor:
    """A random tap of each window, as max would give. Overlapping windows repeat some."""
    size = torch_ops.unpooled_size(problem)
    indices = torch.zeros(problem.shape, dtype=torch.int64)
    for axis, count in enumerate(problem.spatial):
        starts = torch.arange(count) * problem.stride[axis] - problem.pad[axis]
        taps = torch.randint(problem.kernel[axis], problem.shape)
        position = starts.view(-1, *[1] * (problem.rank - 1 - axis)) + taps
        indices += position.clamp(0, size[axis] - 1) * math.prod(size[axis + 1 :])
    return indices
