"""The kernels of imported problems compute what ONNX Runtime does."""

import numpy as np
import onnxruntime
from importing import ImportTest, model_from

FLOAT = "float[2, 3, 9, 8] x"
CODES = "uint8[2, 3, 8, 8] x"
CONSTANTS = "float s = {0.5}, uint8 z = {3}, float t = {0.25}, uint8 w = {100}"
ROIS = np.array([[0, 0.5, 1, 9, 12], [1, 3, 2, 3.5, 20], [1, -2, -1, 6, 5]], "f4")
ALIGN = "y = RoiAlign<output_height = 2, output_width = 3, spatial_scale = 0.5{}>(x, boxes, images)"
WINDOW = "kernel_shape = [3, 2], strides = [2, 3]"
QDQ = "real = DequantizeLinear(x, s, z) pooled = {}(real) y = QuantizeLinear(pooled, t, w)"
TOO_TALL = "kernel_shape = [11, 3], strides = [4, 2]"
OVERHANG = "kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1], ceil_mode = 1"
QLINEAR = "y = com.microsoft.QLinearAveragePool<{}>(x, s, z, s, z)"

# The opset, the input, and nodes that end in y.
CASES = [
    (8, FLOAT, f"y, indices = MaxPool<{WINDOW}, pads = [1, 0, 2, 1], storage_order = 1>(x)"),
    (12, FLOAT, "y = MaxPool<kernel_shape = [1, 1], strides = [2, 2], ceil_mode = 1>(x)"),
    (12, FLOAT, f'y = MaxPool<{WINDOW}, auto_pad = "VALID", ceil_mode = 1>(x)'),
    (12, CODES, f"y = MaxPool<{WINDOW}, dilations = [2, 1]>(x)"),
    (7, FLOAT, f"y = AveragePool<{WINDOW}, pads = [1, 1, 1, 1]>(x)"),
    (7, FLOAT, f"y = AveragePool<{WINDOW}, pads = [1, 1, 1, 1], count_include_pad = 1>(x)"),
    (11, FLOAT, 'y = AveragePool<kernel_shape = [4, 2], auto_pad = "SAME_LOWER">(x)'),
    (19, FLOAT, "y = AveragePool<kernel_shape = [2, 3], strides = [2, 2], ceil_mode = 1>(x)"),
    (18, FLOAT, "y = LpPool<kernel_shape = [2, 3], strides = [2, 2], ceil_mode = 1, p = 3>(x)"),
    (2, FLOAT, "y = GlobalLpPool<p = 1>(x)"),
    (13, FLOAT, "y = ReduceMean<axes = [1, 2]>(x)"),
    (13, FLOAT, "y = ReduceMax<axes = [-2, -1]>(x)"),
    (10, FLOAT, ALIGN.format("")),
    (16, FLOAT, ALIGN.format(", sampling_ratio = 2")),
    (16, FLOAT, ALIGN.format(', mode = "max", sampling_ratio = 2')),
    (16, FLOAT, ALIGN.format(', coordinate_transformation_mode = "output_half_pixel"')),
    (16, FLOAT, "y = MaxRoiPool<pooled_shape = [2, 3], spatial_scale = 0.5>(x, rois)"),
    (13, CODES, QDQ.format(f"MaxPool<{WINDOW}>")),
    (13, CODES, QDQ.format("AveragePool<kernel_shape = [2, 2], pads = [1, 1, 1, 1]>")),
    (13, CODES, "y = com.microsoft.QLinearAveragePool<kernel_shape = [2, 2]>(x, s, z, s, z)"),
    (13, "uint8[9, 9, 2, 2] x", "y = com.microsoft.QLinearGlobalAveragePool(x, s, z, s, z)"),
    (13, CODES, f"y = com.microsoft.NhwcMaxPool<{WINDOW}>(x)"),
    (13, FLOAT, "y = ReduceMin<axes = [2, 3]>(x)"),
    (13, CODES, "y = ReduceMin<axes = [1, 2]>(x)"),
    (13, FLOAT, "rows = ReduceMax<axes = [2]>(x) y = ReduceMax<axes = [3]>(rows)"),
    (11, FLOAT, "sum = ReduceSum<axes = [2, 3]>(x) y = Mul(sum, t)"),
    (12, FLOAT, f'y = MaxPool<{WINDOW}, auto_pad = "SAME_UPPER">(x)'),
    (12, FLOAT, f"y, indices = MaxPool<{TOO_TALL}>(x)"),
    (12, FLOAT, f"y = MaxPool<{TOO_TALL}, dilations = [1, 2], pads = [1, 0, 0, 1]>(x)"),
    (12, FLOAT, f"y = AveragePool<{TOO_TALL}, pads = [1, 1, 0, 0]>(x)"),
    (12, FLOAT, f"y = AveragePool<{TOO_TALL}, count_include_pad = 1>(x)"),
    (19, FLOAT, f"y = AveragePool<{TOO_TALL}, count_include_pad = 1>(x)"),
    (18, FLOAT, f"y = LpPool<{TOO_TALL}>(x)"),
    (13, CODES, QLINEAR.format(f"{TOO_TALL}, count_include_pad = 1")),
    (13, CODES, QLINEAR.format(f"{OVERHANG}, count_include_pad = 1")),
    (13, CODES, QLINEAR.format(OVERHANG)),
]


class AgainstOrt(ImportTest):
    def test_results(self) -> None:
        for opset, x, nodes in CASES:
            with self.subTest(nodes=nodes, opset=opset):
                self.compare(max(opset, 7), x, nodes)

    def compare(self, opset: int, declaration: str, nodes: str) -> None:
        outputs = ["y", "indices"] if "indices" in nodes else ["y"]
        inputs = f"{declaration}, float[3, 5] rois, float[3, 4] boxes, int64[3] images"
        model = model_from(
            f"net ({inputs}) => ({', '.join(outputs)}) <{CONSTANTS}> {{{nodes}}}", opset
        )
        (problem,) = self.imported(model).problems.values()

        shape = [dim.dim_value for dim in model.graph.input[0].type.tensor_type.shape.dim]
        noise = np.random.default_rng(1).normal(size=shape)
        x = noise.astype("f4") if declaration == FLOAT else (abs(noise) * 30).astype("u1")
        feeds = {"x": x, "rois": ROIS, "boxes": ROIS[:, 1:], "images": ROIS[:, 0].astype("i8")}
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        expected = onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, feeds)

        operands = ["x", "rois"] if problem.startswith("roi") else ["x"]
        for name in operands:
            np.save(self.folder / name, feeds[name])
        self.poolgen("run", problem, *(f"{name}={name}.npy" for name in operands + outputs))
        # Scales that are powers of two leave no float noise, so codes must agree exactly.
        for name, wanted in zip(outputs, expected, strict=True):
            found = np.load(self.folder / f"{name}.npy")
            np.testing.assert_allclose(found, wanted, 1e-5, 4e-6, err_msg=problem, strict=True)
