"""Each problem as PyTorch and torchvision spell it: for the benchmark and the differential test."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import torch
import torchvision
from torch import Tensor
from torch.nn import functional

from peers import sampled_boxes
from peers.problem import Problem

# From the forward pass's inputs, in poolgen's order, to y or to y and indices. Each is bound to
# its options beforehand and calls the operator directly, so that little Python is timed.
Forward = Callable[..., Tensor | tuple[Tensor, Tensor]]

torch.set_grad_enabled(False)  # so that no call records a graph, unless `bind` asks for one

VERSIONS = {"PyTorch": torch.__version__, "torchvision": torchvision.__version__}


def input_names(problem: Problem) -> tuple[str, ...]:
    """The forward pass's inputs."""
    if problem.is_roi:
        return (*problem.level_shapes, "rois")
    return {"subsample": ("x", "weight", "bias"), "unpool": ("x", "indices")}.get(
        problem.op, ("x",)
    )


def unpooled_size(problem: Problem) -> tuple[int, ...]:
    axes = zip(problem.spatial, problem.kernel, problem.stride, problem.pad, strict=True)
    return problem.output or tuple((n - 1) * s + k - 2 * a for n, k, s, a in axes)


def _max(problem: Problem) -> Forward:
    if problem.output:
        adaptive = getattr(functional, f"adaptive_max_pool{problem.rank}d_with_indices")
        return lambda x: adaptive(x, problem.output)
    name = f"max_pool{problem.rank}d"
    pool = getattr(functional, f"{name}_with_indices") if problem.indices else getattr(torch, name)
    options = (problem.kernel, problem.stride, problem.pad, problem.dilation, problem.ceil_mode)
    return lambda x: pool(x, *options)


def _avg(problem: Problem, divisor: str) -> Forward:
    if problem.output:
        adaptive = getattr(functional, f"adaptive_avg_pool{problem.rank}d")
        return lambda x: adaptive(x, problem.output)
    kernel, stride, pad, ceil_mode = problem.kernel, problem.stride, problem.pad, problem.ceil_mode
    pool = getattr(functional, f"avg_pool{problem.rank}d")
    if not divisor.isdecimal():
        return lambda x: pool(x, kernel, stride, pad, ceil_mode, divisor == "padded")
    if problem.rank > 1:
        return lambda x: pool(x, kernel, stride, pad, ceil_mode, True, int(divisor))
    options = ((1, *kernel), (1, *stride), (0, *pad), ceil_mode, True, int(divisor))
    return lambda x: functional.avg_pool2d(x.unsqueeze(2), *options).squeeze(2)


def _subsample(problem: Problem) -> Forward:
    window_sum = _avg(problem, "1")
    per_channel = (-1, *[1] * problem.rank)
    return lambda x, weight, bias: torch.addcmul(
        bias.view(per_channel), window_sum(x), weight.view(per_channel)
    )


def _unpool(problem: Problem) -> Forward:
    size = unpooled_size(problem)
    if problem.rank == 1:
        unpool = torch.ops.aten.max_unpool2d.default
        return lambda x, at: unpool(x.unsqueeze(2), at.unsqueeze(2), (1, *size)).squeeze(2)
    if problem.rank == 2:
        return lambda x, at: torch.ops.aten.max_unpool2d.default(x, at, size)
    return lambda x, at: torch.ops.aten.max_unpool3d.default(
        x, at, size, problem.stride, problem.pad
    )


def pyramid(problem: Problem, one_level: Callable[[Problem], Forward]) -> Forward:
    lowest = round(-math.log2(problem.scale))
    route = torchvision.ops.poolers.LevelMapper(lowest, lowest + problem.levels - 1)
    has_indices = bool(problem.forward_pass().indices)
    pools = [
        one_level(replace(problem, levels=1, scale=problem.scale / 2**level))
        for level in range(problem.levels)
    ]

    def pool_all(*inputs: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        *maps, rois = inputs
        # A rotated box has the area of an upright one from the origin to its width and height.
        corners = functional.pad(rois[:, 3:5], (2, 0)) if problem.rotated else rois[:, 1:]
        levels = route([corners.float()])
        y = maps[0].new_zeros(len(rois), problem.shape[1], *problem.output)
        outputs = (y, torch.zeros_like(y, dtype=torch.int64)) if has_indices else (y,)
        for level, (pool, x) in enumerate(zip(pools, maps, strict=True)):
            result = pool(x, rois[levels == level])
            parts = (result,) if isinstance(result, Tensor) else result
            for output, part in zip(outputs, parts, strict=False):
                output[levels == level] = part.to(output.dtype)
        return outputs if has_indices else y

    return pool_all


def forward(problem: Problem) -> Forward:
    if problem.levels > 1:
        return pyramid(problem, forward)
    if problem.needs_grid_sample:
        return partial(sampled_boxes.roi_align, problem)
    match problem.op:
        case "max":
            return _max(problem)
        case "avg":
            return _avg(problem, problem.divisor)
        case "lp":
            if any(problem.pad) or problem.is_dilated or problem.divisor != "padded":
                raise NotImplementedError("lp_pool has no padding, dilation or divisor")
            pool = getattr(functional, f"lp_pool{problem.rank}d")
            kernel = problem.kernel if problem.rank > 1 else problem.kernel[0]
            return lambda x: pool(x, problem.p, kernel, problem.stride, problem.ceil_mode)
        case "subsample":
            return _subsample(problem)
        case "unpool":
            return _unpool(problem)
        case "roi_align":
            align = torch.ops.torchvision.roi_align.default
            options = (problem.scale, *problem.output, problem.samples, problem.aligned)
            return lambda x, rois: align(x, rois, *options)
        case _:
            roi_pool = torch.ops.torchvision.roi_pool.default
            return lambda x, rois: roi_pool(x, rois, problem.scale, *problem.output)


def other_spellings(problem: Problem) -> dict[str, Forward]:
    """Further ways to the same result, which may be faster."""
    spellings: dict[str, Forward] = {}
    axes = tuple(range(2, 2 + problem.rank))
    if problem.is_global and not problem.indices and not problem.is_quantised:
        if problem.op == "max" and not problem.backward:
            spellings["amax"] = lambda x: x.amax(axes, True)
        if problem.op == "avg":
            spellings["mean"] = lambda x: x.mean(axes, True)
    if problem.is_global and problem.op == "avg" and problem.is_quantised and problem.rank == 2:
        spellings["adaptive"] = lambda x: functional.adaptive_avg_pool2d(x, 1)
    if problem.rank == 1 and problem.op == "max" and problem.kernel and not problem.indices:
        # Only the 2-D operator has a channels-last kernel.
        window = ((1, *problem.kernel), (1, *problem.stride), (0, *problem.pad))
        options = (*window, (1, *problem.dilation), problem.ceil_mode)
        spellings["2d"] = lambda x: torch.max_pool2d(x.unsqueeze(2), *options).squeeze(2)
    if problem.op == "subsample" and not problem.ceil_mode:
        convolve = getattr(functional, f"conv{problem.rank}d")
        channels, taps = problem.shape[1], math.prod(problem.kernel)
        spellings["conv"] = lambda x, weight, bias: convolve(
            x,
            weight.repeat_interleave(taps).view(channels, 1, *problem.kernel),
            bias,
            *(problem.stride, problem.pad, 1, channels),
        )
    return spellings


def max_gradient(problem: Problem) -> Callable[[Tensor, Tensor, Tensor], Tensor]:
    """From dy, x and the saved indices to dx, with no forward pass to run first."""
    options = (problem.kernel, problem.stride, problem.pad, problem.dilation, problem.ceil_mode)
    if problem.rank > 1:
        name = f"max_pool{problem.rank}d_with_indices_backward"
        gradient = getattr(torch.ops.aten, name).default
        return lambda dy, x, at: gradient(dy, x, *options, at)
    one_row = replace(
        problem,
        shape=(*problem.shape[:2], 1, *problem.spatial),
        kernel=(1, *problem.kernel),
        stride=(1, *problem.stride),
        pad=(0, *problem.pad),
        dilation=(1, *problem.dilation),
    )
    planar = max_gradient(one_row)
    return lambda dy, x, at: planar(dy.unsqueeze(2), x.unsqueeze(2), at.unsqueeze(2)).squeeze(2)


def quantise(problem: Problem, codes: Tensor) -> Tensor:
    """The codes as a quantised tensor, in the same layout."""
    make = torch._make_per_tensor_quantized_tensor
    if not problem.channels_last:
        return make(codes, problem.in_scale, problem.in_zero)
    return make(codes.movedim(1, -1), problem.in_scale, problem.in_zero).movedim(-1, 1)


def name_outputs(problem: Problem, result: Tensor | tuple[Tensor, ...]) -> dict[str, Tensor]:
    """Gives a call's results the names of poolgen's operands."""
    tensors = (result,) if isinstance(result, Tensor) else result
    names = (
        [f"d{name}" for name in _differentiable(problem)] if problem.backward else ["y", "indices"]
    )
    return {
        name: tensor.int_repr() if tensor.is_quantized else tensor.detach()
        for name, tensor in zip(names, tensors, strict=False)
        if tensor is not None and (name != "indices" or problem.indices)
    }


def bind(problem: Problem, function: Forward, inputs: dict[str, Tensor]) -> Callable[[], Tensor]:
    """A call that does the problem's pass and nothing else."""
    names = input_names(problem)
    if not problem.backward:
        arguments = [inputs[name] for name in names]
        return lambda: function(*arguments)
    leaves = {name: inputs[name].detach().requires_grad_() for name in _differentiable(problem)}
    with torch.enable_grad():
        result = function(*((inputs | leaves)[name] for name in names))
    y, dy = result if isinstance(result, Tensor) else result[0], inputs["dy"]
    node = y.grad_fn
    sources = [source for source, _ in node.next_functions if source is not None]
    if not problem.is_roi and all(hasattr(source, "variable") for source in sources):
        # One operator made y, so its gradient can be called without autograd's engine.
        return lambda: node(dy)
    return lambda: torch.autograd.grad(y, list(leaves.values()), dy, retain_graph=True)


def _differentiable(problem: Problem) -> list[str]:
    return [name for name in input_names(problem) if name not in ("rois", "indices")]
