"""The files that `poolgen convert` reads and writes, and its flags."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
from converting import ConvertTest, random_feeds, session
from importing import model_from

POOL = "net (float[1, 3, 8, 8] x) => (y) {{ y = {}<kernel_shape = [3, 3]>(x) }}"


class Files(ConvertTest):
    def contents(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}

    def with_external_weights(self) -> tuple[onnx.ModelProto, Path]:
        model = model_from(
            """net (float[1, 3, 8, 8] x) => (y) {
              first = Conv(x, weights, bias)
              pooled = ReduceMean(first, axes)
              y = Conv(pooled, more)
            }""",
            opset=18,
        )
        generator = np.random.default_rng(1)
        for name, shape in ("bias", (5,)), ("weights", (5, 3, 3, 3)), ("more", (40, 5, 1, 1)):
            data = generator.normal(size=shape).astype("f4")
            model.graph.initializer.append(onnx.numpy_helper.from_array(data, name))
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.array([2, 3]), "axes"))
        path = self.folder / "source/net.onnx"
        path.parent.mkdir()
        onnx.save(model, path, save_as_external_data=True, location="weights", size_threshold=50)
        return model, path

    def test_external_weights_are_copied(self) -> None:
        model, path = self.with_external_weights()
        self.convert(path, "--all")
        feeds = random_feeds(model)
        expected = session(path).run(None, feeds)
        shutil.rmtree(path.parent)
        self.assertEqual({*self.contents()}, {"model.onnx", "model.onnx.data", "libpoolgen_ort.so"})
        self.assertIn("Kernel", self.operators())
        np.testing.assert_allclose(self.converted().run(None, feeds), expected, 1e-4, 1e-5)

    def test_a_failure_leaves_the_earlier_output_whole(self) -> None:
        _, path = self.with_external_weights()
        self.assertIn("cannot read", self.convert(self.folder / "absent.onnx", status=2))
        self.assertFalse((self.folder / "out").exists())
        self.convert(path, "--all")
        before = self.contents()
        self.convert(path, "--all")
        self.assertEqual(self.contents(), before, "the output is not reproducible")

        other = model_from(POOL.format("MaxPool"))
        self.assertIn("no-such", self.convert(other, "--all", "--cc", "cc -lno-such", status=1))
        self.assertIn("choose a CPU", self.convert(other, "--target", "cuda", status=2))
        self.assertIn("absent", self.convert(other, "--tuning", "absent", status=2))
        self.assertIn("already", self.convert(self.folder / "out/model.onnx", status=2))
        weights = path.with_name("weights")
        weights.write_bytes(weights.read_bytes()[:-1])
        self.assertIn("does not hold all", self.convert(path, status=2))
        weights.rename(self.folder / "weights")
        self.assertIn("is missing", self.convert(path, status=2))
        path.write_bytes(
            path.read_bytes().replace(b"location\x12\x07weights", b"location\x12\x07../else")
        )
        self.assertIn("outside its folder", self.convert(path, status=2))
        self.assertEqual(self.contents(), before)

    def test_the_original_is_never_replaced(self) -> None:
        (self.folder / "out").mkdir()
        path = self.save(model_from(POOL.format("MaxPool")), "out/model.onnx")
        before = self.contents()
        self.assertIn("would replace", self.convert(path, "--all", status=2))
        self.assertEqual(self.contents(), before)

    def test_two_models_share_a_process_and_a_wrong_library_is_named(self) -> None:
        feeds, sessions = random_feeds(model_from(POOL.format("MaxPool"))), []
        for op in "MaxPool", "AveragePool":
            self.convert(model_from(POOL.format(op)), "--all")
            out = (self.folder / "out").rename(self.folder / op)
            converted = session(out / "model.onnx", out / "libpoolgen_ort.so")
            sessions.append((converted, session(self.original)))
        for converted, original in sessions:
            np.testing.assert_allclose(
                converted.run(None, feeds), original.run(None, feeds), 0, 1e-6
            )
        with self.assertRaisesRegex(Exception, "written together with this model"):
            session(
                self.folder / "MaxPool/model.onnx", self.folder / "AveragePool/libpoolgen_ort.so"
            )

    def test_the_library_needs_only_libc_and_exports_one_function(self) -> None:
        targets = {"x86-avx512,x86-avx2": "X86-64"}
        if shutil.which("aarch64-linux-gnu-g++"):
            targets["arm-neon"] = "AArch64"
        for target, machine in targets.items():
            self.convert(model_from(POOL.format("MaxPool")), "--all", "--target", target)
            command = [
                "readelf",
                "-W",
                "-h",
                "-d",
                "--dyn-syms",
                f"{self.folder}/out/libpoolgen_ort.so",
            ]
            listing = subprocess.check_output(command, text=True, env={"PATH": "/usr/bin:/bin"})
            self.assertIn(machine, listing)
            needed = set(re.findall(r"Shared library: \[([a-z]+)", listing))
            self.assertLessEqual(needed, {"libc", "libm", "libdl", "libpthread", "ld"})
            exported = re.findall(r"(?:GLOBAL|WEAK) +DEFAULT +\d+ (\S+)", listing)
            self.assertEqual(exported, ["RegisterCustomOps"])
