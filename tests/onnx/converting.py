"""What the tests of `poolgen convert` share: running a model before and after, and comparing."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from importing import ImportTest

Feeds = dict[str, Any]


def session(
    path: Path | bytes, library: Path | None = None, threads: int = 1, optimises: bool = True
) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    if not optimises:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    if library:
        options.register_custom_ops_library(str(library))
    return onnxruntime.InferenceSession(path, options)


def random_feeds(model: onnx.ModelProto, **extents: int) -> Feeds:
    """Noise for each input. `extents` gives the named dimensions."""
    generator = np.random.default_rng(3)
    feeds = {}
    for declared in model.graph.input:
        tensor = declared.type.tensor_type
        shape = [extents.get(dim.dim_param, dim.dim_value) for dim in tensor.shape.dim]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        noise = generator.normal(size=shape)
        data = {"b": noise > 0, "u": abs(noise) * 40, "i": noise * 20}.get(dtype.kind, noise)
        feeds[declared.name] = np.asarray(data).astype(dtype)
    return feeds


class ConvertTest(ImportTest):
    def convert(self, model: onnx.ModelProto | Path, *flags: str, status: int = 0) -> str:
        """Returns what the command printed."""
        self.original = model if isinstance(model, Path) else self.save(model)
        result = self.poolgen("convert", self.original, "--out", "out", *flags, status=status)
        return result.stdout + result.stderr

    def converted(self, threads: int = 1) -> Any:
        out = self.folder / "out"
        return session(out / "model.onnx", out / "libpoolgen_ort.so", threads)

    def operators(self) -> list[str]:
        model = onnx.load(self.folder / "out/model.onnx", load_external_data=False)
        return [node.op_type for node in model.graph.node]

    def assert_same_outputs(self, feeds: Feeds, tolerance: float = 1e-5) -> None:
        expected = session(self.original, optimises=False).run(None, feeds)
        self.assertTrue(expected)
        for found, wanted in zip(self.converted().run(None, feeds), expected, strict=True):
            if wanted.dtype.kind == "f":
                np.testing.assert_allclose(found, wanted, tolerance, tolerance, strict=True)
            else:
                np.testing.assert_array_equal(found, wanted, strict=True)
