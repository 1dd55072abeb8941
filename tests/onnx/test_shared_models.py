"""Real networks, and ONNX's conformance cases, from the outside test data."""

import os
import unittest
from pathlib import Path

import numpy as np
import onnx
from importing import ImportTest

SHARED = Path(os.environ["POOLGEN_SHARED_DIR"]).absolute()


@unittest.skipUnless(SHARED.is_dir(), "POOLGEN_SHARED_DIR is missing")
class SharedModels(ImportTest):
    def test_networks_import_generate_and_verify(self) -> None:
        paths = sorted(SHARED.glob("models/*.onnx"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                imported = self.imported(path)
                self.assertEqual(imported.messages, "")
                self.assertNotIn("?", "".join(imported.problems.values()))
                for node in onnx.load(path).graph.node:
                    if "Pool" in node.op_type or node.op_type == "RoiAlign":
                        self.assertIn(f'# {node.op_type} "{node.name}"\n', imported.manifest)
                (self.folder / "net.toml").write_text(imported.manifest)
                self.poolgen("generate", "net.toml", "--out", "lib")
                self.poolgen("verify", "net.toml")

    def test_networks_keep_their_pools_between_convolutions(self) -> None:
        for name in "light_resnet50", "tv_inception_v3", "tv_vgg16":
            with self.subTest(name):
                path = SHARED / f"models/{name}.onnx"
                said = self.poolgen("convert", path, "--out", "out").stdout
                self.assertIn("between convolutions", said)
                self.assertIn("no node was replaced", said)

    def test_conformance_cases(self) -> None:
        cases = sorted(SHARED.glob("onnx-cases/test_*"))
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case.name):
                self.run_case(case)

    def run_case(self, case: Path) -> None:
        inputs, outputs = (
            [onnx.numpy_helper.to_array(onnx.load_tensor(p)) for p in sorted(case.glob(pattern))]
            for pattern in ("*/input_*.pb", "*/output_*.pb")
        )
        model = onnx.load(case / "model.onnx")
        operands = dict(zip(["x", "indices"], inputs, strict=False))
        if model.graph.node[0].op_type == "RoiAlign":
            operands = {"x": inputs[0], "rois": np.column_stack(inputs[:0:-1]).astype("f4")}
        elif len(inputs) == 3:
            # This case decodes indices against the smaller, inferred shape, and then pads y.
            self.assertIn("output=?x?", self.imported(model).manifest)
            model.graph.node[0].input.pop()
            outputs = [outputs[0][..., :-1, :-1]]
        (problem,) = self.imported(model).problems.values()
        results = dict(zip(["y", "indices"], outputs, strict=False))
        for name, data in operands.items():
            np.save(self.folder / name, data)
        self.poolgen("run", problem, *(f"{name}={name}.npy" for name in operands | results))
        for name, wanted in results.items():
            found = np.load(self.folder / f"{name}.npy")
            np.testing.assert_allclose(found, wanted, 1e-3, 1e-7, err_msg=problem, strict=True)
