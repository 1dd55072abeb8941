"""MMCV's and MMDeploy's nodes, which ONNX Runtime can run only once they are converted."""

import itertools
from typing import Any

import numpy as np
from converting import ConvertTest, random_feeds
from importing import model_from

ATTRIBUTES = {
    "output_height": 2,
    "output_width": 3,
    "spatial_scale": 0.5,
    "sampling_ratio": 2,
    "aligned": 1,
    "clockwise": 0,
}
ROIS = np.array(
    [[0, 9, 8, 7, 5, 0.4], [1, 3, 14, 19, 9, -2], [1, 10, 7, 1, 0.5, 9], [0, 0, 0, 0, 0, 0]],
    np.float32,
)


def rotated(domain: str = "mmcv", **changes: Any) -> str:
    given = [f"{name} = {n}" for name, n in (ATTRIBUTES | changes).items() if n is not None]
    return f"{domain}.MMCVRoIAlignRotated<{', '.join(given)}>"


def aligned(x: Any, rois: Any, **changes: Any) -> Any:
    """The operator's definition, with complex numbers for points."""
    options = ATTRIBUTES | changes
    bins = np.array([options["output_width"], options["output_height"]])
    height, width = x.shape[2:]
    y = np.zeros((len(rois), x.shape[1], bins[1], bins[0]))
    for box, (image, *numbers, angle) in enumerate(rois.astype(float)):
        centre, sides = np.reshape(numbers, (2, 2)) * options["spatial_scale"]
        centre, sides = (centre - 0.5, sides) if options["aligned"] else (centre, sides.clip(1))
        counts = [options["sampling_ratio"] or int(n) for n in np.ceil(sides / bins)]
        turn = np.exp(1j * (angle if options["clockwise"] else -angle))
        for place in itertools.product(*map(range, counts * bins)):
            upright = ((np.array(place) + 0.5) / (counts * bins) - 0.5) * sides
            point = complex(*centre) + complex(*upright) * turn
            if -1 <= point.real <= width and -1 <= point.imag <= height:
                down, across = (
                    (1 - abs(np.arange(n) - np.clip(at, 0, n - 1))).clip(0)
                    for at, n in ((point.imag, height), (point.real, width))
                )
                value = down @ x[int(image)] @ across / np.prod(counts)
                y[box, :, place[1] // counts[1], place[0] // counts[0]] += value
    return y


class Importing(ConvertTest):
    def test_attributes_become_keys_and_inference_carries_on(self) -> None:
        model = model_from(
            f"""net (float[2, 4, 9, 11] x, float[5, 6] rois, float[k, 5] upright) => () {{
              a = {rotated()}(x, rois)
              after_a = GlobalMaxPool(a)
              b = {rotated("mmdeploy", aligned=0, clockwise=1, sampling_ratio=-1)}(x, rois)
              unknown = vendor.Mystery(x)
              c = {rotated()}(unknown, rois)
              d = mmdeploy.MMCVMultiLevelRotatedRoiAlign<output_height = 7, output_width = 6>(
                rois, x, x)
              after_d = GlobalMaxPool(d)
              e = mmdeploy.MMCVMultiLevelRoiAlign<output_height = 3, output_width = 3>(upright, x)
              after_e = GlobalMaxPool(e)
            }}"""
        )
        imported, keys = self.imported(model), "output=2x3 scale=0.5 rotated=true"
        self.assert_problems(
            imported,
            a=f"roi_align shape=2x4x9x11 {keys} samples=2 aligned=true",
            after_a="max shape=5x4x2x3 kernel=global",
            b=f"roi_align shape=2x4x9x11 {keys} clockwise=true",
            c=f"roi_align shape=?x?x?x? {keys} samples=2 aligned=true",
            after_d="max shape=5x4x7x6 kernel=global",
            after_e="max shape=?x4x3x3 kernel=global",
        )
        self.assertIn("boxes = 5", imported.manifest)
        self.assertEqual(imported.messages.count("instead of TensorRT"), 2)

    def test_each_fault_is_named(self) -> None:
        faults = {
            f"{rotated(clockwise=None, aligned=None)}(x, rois)": "lacks aligned, clockwise",
            f"{rotated(output_height=2.5)}(x, rois)": "output_height has the wrong type",
            f"{rotated(clockwise=[1])}(x, rois)": "clockwise has the wrong type",
            f"{rotated(output_width=-3)}(x, rois)": "output",
            f"{rotated(spatial_scale=0.0)}(x, rois)": "scale",
            f"{rotated()}(x, upright)": "6 numbers in each row",
            f"{rotated()}(x, x)": "6 numbers in each row",
            f"{rotated()}(x)": "no input for its boxes",
            f"{rotated()}(volume, rois)": "has 5 axes",
            "mmcv.MMCVRoiAlign(x, rois)": "5 numbers in each row",
        }
        model = model_from(
            f"""net (float[1, 4, 9, 9] x, float[1, 4, 9, 9, 9] volume, float[k, 6] rois,
                     float[k, 5] upright) => () {{
              {" ".join(f"y{number} = {node}" for number, node in enumerate(faults))}
            }}"""
        )
        skipped = self.poolgen("import", self.save(model), status=2).stderr
        kept = self.convert(model)
        for number, fault in enumerate(faults.values()):
            self.assertRegex(skipped, f'skipped .* "y{number}": .*{fault}')
            self.assertRegex(kept, f'kept .* "y{number}": .*{fault}.*cannot run this model alone')


class Converting(ConvertTest):
    def assert_outputs(self, feeds: dict[str, Any], *expected: Any) -> None:
        for found, wanted in zip(self.converted().run(None, feeds), expected, strict=True):
            self.assertEqual(found.shape, wanted.shape)
            np.testing.assert_allclose(found, wanted, atol=2e-5)

    def test_any_size_runs_in_stock_onnx_runtime(self) -> None:
        other = {"aligned": 0, "clockwise": 1, "sampling_ratio": 0}
        model = model_from(
            f"""net (float[n, c, h, w] x, float[k, 6] rois) => (y, z) {{
              y = {rotated()}(x, rois)
              pooled = {rotated("mmdeploy", **other)}(x, rois)
              z = Relu(pooled)
            }}"""
        )
        self.assertEqual(self.convert(model).count("ONNX Runtime has no such operator\n"), 2)
        for channels, side, rois in (
            (3, 9, ROIS),
            (17, 12, ROIS[1:]),
            (1, 1, ROIS),
            (3, 9, ROIS[:0]),
        ):
            feeds = random_feeds(model, n=2, c=channels, h=side, w=side + 2) | {"rois": rois}
            x = feeds["x"]
            self.assert_outputs(feeds, aligned(x, rois), aligned(x, rois, **other).clip(0))
        with self.assertRaisesRegex(Exception, "poolgen: .*box"):
            self.converted().run(None, feeds | {"rois": ROIS * np.float32("nan")})

    def test_tiny_nodes_in_functions_and_branches_beside_quantisers(self) -> None:
        model = model_from(
            f"""net (uint8[2, 1, 4, 5] codes, float[4, 6] rois, bool test) => (y, z)
                <float step = {{0.25}}> {{
              x = DequantizeLinear(codes, step)
              y = local.Extract(x, rois)
              pooled = {rotated(clockwise=1)}(x, rois)
              z = If(test) <
                then_branch = a () => (float[4, 1, 2, 3] rounded) {{
                  quantised = QuantizeLinear(pooled, step)
                  rounded = DequantizeLinear(quantised, step)
                }},
                else_branch = b () => (float[4, 1, 2, 3] inner) {{
                  inner = {rotated("mmdeploy")}(x, rois)
                }}>
            }}
            <domain: "local", opset_import: ["": 17, "mmcv": 1]>
            Extract (image, boxes) => (result) {{ result = {rotated()}(image, boxes) }}"""
        )
        self.assertNotIn("kept", self.convert(model))
        feeds = random_feeds(model) | {"rois": ROIS}
        x = feeds["codes"] / 4
        y, rounded = aligned(x, ROIS), (aligned(x, ROIS, clockwise=1) * 4).round() / 4
        self.assert_outputs(feeds | {"test": np.array(False)}, y, y)
        self.assert_outputs(feeds | {"test": np.array(True)}, y, rounded)
