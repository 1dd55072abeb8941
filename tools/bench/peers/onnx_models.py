"""Each problem as the ONNX graphs that compute it, for ONNX Runtime."""

import math
from dataclasses import dataclass
from typing import Any

import onnx
from onnx import TensorProto, helper
from torch import Tensor

from peers.cases import Case
from peers.problem import Problem
from peers.tensors import stored_shape

_TYPES = {
    "torch.float32": TensorProto.FLOAT,
    "torch.float16": TensorProto.FLOAT16,
    "torch.float64": TensorProto.DOUBLE,
    "torch.uint8": TensorProto.UINT8,
    "torch.int8": TensorProto.INT8,
    "torch.int64": TensorProto.INT64,
}
_CONTRIB = "com.microsoft"
# From opset 19 on, ONNX Runtime's average leaves its vectorised kernel and miscounts some padding.
_OPSET = 18

Nodes = list[onnx.NodeProto]


@dataclass(frozen=True)
class Model:
    proto: bytes
    operands: list[Tensor]  # inputs, then outputs


def _constant(name: str, element: int, shape: list[int], values: list[float]) -> onnx.NodeProto:
    value = helper.make_tensor(name, element, shape, values)
    return helper.make_node("Constant", [], [name], value=value)


def _window(problem: Problem) -> dict[str, Any]:
    window = {"kernel_shape": problem.kernel, "strides": problem.stride, "pads": problem.pad * 2}
    dilations = {"dilations": problem.dilation} if problem.is_dilated else {}
    return {**window, **dilations, "ceil_mode": int(problem.ceil_mode)}


def _max(problem: Problem) -> dict[str, Nodes]:
    if problem.channels_last:
        if not problem.is_quantised or problem.indices:
            return {}
        node = helper.make_node("NhwcMaxPool", ["x"], ["y"], domain=_CONTRIB, **_window(problem))
        return {"pool": [node]}
    outputs = ["y", "indices"] if problem.indices else ["y"]
    graphs = {"pool": [helper.make_node("MaxPool", ["x"], outputs, **_window(problem))]}
    if problem.is_global and not problem.indices and not problem.is_quantised:
        graphs["global"] = [helper.make_node("GlobalMaxPool", ["x"], ["y"])]
    return graphs


def _avg(problem: Problem, case: Case) -> dict[str, Nodes]:
    if problem.counts_padding and any(problem.overhang(case.pooled_size)):
        return {}  # it would count the overhang
    window = {**_window(problem), "count_include_pad": int(problem.counts_padding)}
    name, options = ("GlobalAveragePool", {}) if problem.is_global else ("AveragePool", window)
    if not problem.is_quantised:
        graphs = {"pool": [helper.make_node(name, ["x"], ["y"], **options)]}
        return {} if problem.channels_last else graphs
    options |= {"domain": _CONTRIB, "channels_last": int(problem.channels_last)}
    nodes = [
        _constant("scale", TensorProto.FLOAT, [], [problem.in_scale]),
        _constant("zero", _TYPES[str(case.inputs["x"].dtype)], [], [problem.in_zero]),
        helper.make_node(f"QLinear{name}", ["x", *["scale", "zero"] * 2], ["y"], **options),
    ]
    return {"pool": nodes}


def _subsample(problem: Problem, case: Case) -> dict[str, Nodes]:
    if problem.ceil_mode:
        return {}
    element, channels = _TYPES[str(case.inputs["x"].dtype)], problem.shape[1]
    weight, bias = case.inputs["weight"], case.inputs["bias"].tolist()
    taps, per_channel = math.prod(problem.kernel), [channels, *[1] * problem.rank]
    pool = [
        _constant("weight", element, per_channel, (weight * taps).tolist()),
        _constant("bias", element, per_channel, bias),
        helper.make_node("AveragePool", ["x"], ["mean"], count_include_pad=1, **_window(problem)),
        helper.make_node("Mul", ["mean", "weight"], ["scaled"]),
        helper.make_node("Add", ["scaled", "bias"], ["y"]),
    ]
    filters = weight.repeat_interleave(taps).tolist()
    steps = {"strides": problem.stride, "pads": problem.pad * 2, "group": channels}
    conv = [
        _constant("weight", element, [channels, 1, *problem.kernel], filters),
        _constant("bias", element, [channels], bias),
        helper.make_node("Conv", ["x", "weight", "bias"], ["y"], **steps),
    ]
    return {"pool": pool, "conv": conv}


def _roi_align(problem: Problem) -> onnx.NodeProto:
    return helper.make_node(
        "RoiAlign",
        ["x", "corners", "images"],
        ["y"],
        output_height=problem.output[0],
        output_width=problem.output[1],
        sampling_ratio=problem.samples,
        spatial_scale=float(problem.scale),
        coordinate_transformation_mode="half_pixel" if problem.aligned else "output_half_pixel",
    )


def _graphs(case: Case) -> dict[str, Nodes]:
    problem = case.problem.with_even_windows()
    if problem.backward or problem.dtype == "bf16" or not (problem.kernel or problem.is_roi):
        return {}
    if problem.needs_grid_sample or problem.levels > 1:
        return {}
    if problem.op == "max":
        return _max(problem) if problem.indices in ("", "i64") else {}
    if problem.op == "avg":
        return _avg(problem, case)
    if problem.channels_last or problem.is_quantised or problem.indices:
        return {}
    if problem.op == "subsample":
        return _subsample(problem, case)
    if problem.op == "lp" and problem.p % 1 == 0 and not any(problem.overhang(case.pooled_size)):
        node = helper.make_node("LpPool", ["x"], ["y"], p=int(problem.p), **_window(problem))
    elif problem.op == "unpool" and not problem.output:
        window = {key: value for key, value in _window(problem).items() if key != "ceil_mode"}
        node = helper.make_node("MaxUnpool", ["x", "offsets"], ["y"], **window)
    elif problem.op == "roi_align" and problem.dtype == "f32":
        node = _roi_align(problem)
    elif problem.op == "roi_pool" and problem.dtype == "f32":
        options = {"pooled_shape": problem.output, "spatial_scale": float(problem.scale)}
        node = helper.make_node("MaxRoiPool", ["x", "rois"], ["y"], **options)
    else:
        return {}
    return {"pool": [node]}


def plane_offsets(like: Tensor, plane: int) -> Tensor:
    """What ONNX's indices, which run over the whole tensor, add to those within a plane."""
    batch, channels = like.shape[:2]
    starts = like.new_tensor(range(0, batch * channels * plane, plane))
    return starts.view(batch, channels, *[1] * (like.dim() - 2))


def _inputs(case: Case) -> dict[str, Tensor]:
    x = {"x": case.inputs["x"]}
    if case.problem.op == "roi_align":
        rois = case.inputs["rois"]
        return {**x, "corners": rois[:, 1:].contiguous(), "images": rois[:, 0].long()}
    if case.problem.op == "unpool":
        indices = case.inputs["indices"]
        return {**x, "offsets": indices + plane_offsets(indices, math.prod(case.pooled_size))}
    return {**x, "rois": case.inputs["rois"]} if case.problem.is_roi else x


def models(case: Case, outputs: dict[str, Tensor]) -> dict[str, Model]:
    """Every graph for the case, by name. There are none if ONNX Runtime lacks the operator."""

    def declare(tensors: dict[str, Tensor]) -> list[onnx.ValueInfoProto]:
        return [
            helper.make_tensor_value_info(
                name, _TYPES[str(tensor.dtype)], stored_shape(tensor, case.problem.channels_last)
            )
            for name, tensor in tensors.items()
        ]

    found = {}
    opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_CONTRIB, 1)]
    for name, nodes in _graphs(case).items():
        inputs = _inputs(case)
        graph = helper.make_graph(nodes, name, declare(inputs), declare(outputs))
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        found[name] = Model(model.SerializeToString(), [*inputs.values(), *outputs.values()])
    return found
