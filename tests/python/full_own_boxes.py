"""RoIAlignRotated and RoIAlign3d, against grid_sample and torchvision."""

import copy
import importlib
import io
import itertools
import math
import os
import pathlib
import pickle
import subprocess
import sys
import tempfile
import types
import warnings
from functools import partial
from typing import Any
from unittest import mock

import numpy as np
import torch
from torch import Tensor, nn
from torch._dynamo.testing import CompileCounterWithBackend
from torch_checks import TorchCase, boxes, converted, kernels_run, last, run
from torchvision import ops

import poolgen
import poolgen.torch
from peers.toolchain import use_wheels
from poolgen import _install
from poolgen.torch import FallbackWarning, RoIAlign3d, RoIAlignRotated, _kernels, _plain_boxes


def sampled(module: Any, x: Tensor, rois: Tensor) -> Tensor:
    """What the module should give, from an affine grid for each box."""
    rank = x.dim() - 2
    extents, bins = torch.tensor(x.shape[:1:-1]), torch.tensor(module.output_size[::-1])
    results = [x.flatten()[:0].view(0, x.size(1), *module.output_size).double()]
    for image, *numbers in rois.tolist():
        first, second = torch.tensor(numbers[: 2 * rank]).double().view(2, rank)
        sides = (second if rank == 2 else second - first) * module.spatial_scale
        sides = sides if module.aligned else sides.clamp(min=1)
        centre = first * module.spatial_scale - module.aligned / 2 + (rank == 3) * sides / 2
        matrix = torch.diag(sides / 2)
        if rank == 2:
            angle = math.radians(numbers[4]) if module.angle_unit == "degrees" else numbers[4]
            cos, sin = math.cos(angle), math.sin(-angle if module.clockwise else angle)
            matrix = matrix.new_tensor([[cos, sin], [-sin, cos]]) @ matrix
        counts = (sides / bins).ceil().long()
        counts = counts.fill_(module.sampling_ratio) if module.sampling_ratio > 0 else counts
        if counts.min() < 1:
            results.append(results[0].new_zeros(1, *results[0].shape[1:]))
            continue
        size = [1, 1, *(counts * bins).flip(0).tolist()]
        affine = torch.cat([matrix, centre[:, None]], 1)[None]
        points = nn.functional.affine_grid(affine, size, align_corners=False)
        grid, map_ = (2 * points + 1) / extents - 1, x[int(image), None].double()
        values = nn.functional.grid_sample(map_, grid, padding_mode="border", align_corners=False)
        values = values * ((points >= -1) & (points <= extents)).all(-1)
        results.append(getattr(nn.functional, f"avg_pool{rank}d")(values, counts.flip(0).tolist()))
    return torch.cat(results).to(x.dtype)


def rois_for(module: Any, count: int = 12) -> Tensor:
    """For two images at twice the map's size. Some are empty, inverted or partly outside."""
    images = torch.randint(2, (count, 1))
    if isinstance(module, RoIAlign3d):
        corners = torch.rand(count, 3) * 16 - 4
        return torch.cat([images, corners, corners + torch.rand(count, 3) * 16 - 1], 1)
    angles = torch.randn(count, 1) * (300 if module.angle_unit == "degrees" else 5)
    return torch.cat([images, torch.rand(count, 4) * 22 - 1, angles], 1)


def map_for(module: Any, side: int = 9) -> Tensor:
    return torch.randn(2, 3, *[6, side, 11][-len(module.output_size) :])


def usual() -> list[Any]:
    return [RoIAlignRotated((2, 3), 0.5, 2), RoIAlign3d((2, 3, 2), 0.5, 2)]


def adaptive() -> list[Any]:
    return [
        RoIAlignRotated((3, 2), 0.5, aligned=True, clockwise=True, angle_unit="degrees"),
        RoIAlign3d(2, 0.5, -1, aligned=True),
    ]


class Case(TorchCase):
    def agree(
        self, module: Any, x: Tensor, rois: Tensor, ours: Any = None, **tolerance: Any
    ) -> None:
        """In the result and in any gradient."""
        actual = run(module if ours is None else ours, (x, rois), [x])
        expected = run(lambda *inputs: sampled(module, *inputs), (x, rois), [x])
        torch.testing.assert_close(actual, expected, **(tolerance or {"atol": 2e-4, "rtol": 1e-5}))
        self.assertTrue(actual[0].is_contiguous())

    def folder(self) -> pathlib.Path:
        return pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))


class Kernels(Case):
    def test_options_layouts_and_strides(self) -> None:
        for module in (*usual(), *adaptive(), RoIAlignRotated(2, 0.5, 0, False)):
            with self.subTest(module=module):
                x, rois = map_for(module).requires_grad_(), rois_for(module)
                self.agree(module, x, rois)
                self.agree(module, last(x), rois.double())
                self.agree(module, torch.stack([x, x], -1)[..., 0], rois.T.contiguous().T)
                self.agree(module, x, rois[:0])
        lines = poolgen.torch.problems()
        self.assertEqual((len(lines), sum("layout=" in line for line in lines)), (20, 10))

    def test_half_types_and_autocast(self) -> None:
        for module, dtype in itertools.product(usual(), (torch.float16, torch.bfloat16)):
            with self.subTest(module=module, dtype=dtype):
                x, rois = map_for(module), rois_for(module)
                step = torch.finfo(dtype).eps
                self.agree(module, x.to(dtype).requires_grad_(), rois, atol=2e-4, rtol=step)
                with torch.autocast("cpu", dtype):
                    self.agree(module, x, rois)

    def test_finite_differences(self) -> None:
        for module in usual():
            x, rois = map_for(module, 2).double().requires_grad_(), rois_for(module, 5)
            self.agree(module, x, rois)
            self.assertTrue(torch.autograd.gradcheck(module, (x, rois)))

    def test_upright_and_flat_boxes_match_torchvision(self) -> None:
        (turn, volume), theirs = usual(), ops.RoIAlign((2, 3), 0.5, 2, aligned=True)
        x, corners = map_for(turn), [boxes(5, 18), boxes(3, 18)]
        upright = [nn.functional.pad(ops.box_convert(b, "xyxy", "cxcywh"), (0, 1)) for b in corners]
        torch.testing.assert_close(turn(x, upright), theirs(x, corners))
        deep = [nn.functional.pad(b.view(-1, 2, 2), (0, 1), value=3).flatten(1) for b in corners]
        flat = ops.roi_align(x, corners, (3, 2), 0.5, 2)[:, :, None].expand(-1, -1, 2, -1, -1)
        torch.testing.assert_close(volume(x[:, :, None].expand(-1, -1, 6, -1, -1), deep), flat)

    def test_report_pickles_and_saved_kernels(self) -> None:
        model, folder = nn.ModuleList(usual()), self.folder()
        for module in model:
            x, rois = map_for(module), rois_for(module)
            (line,) = kernels_run(lambda: module(x, rois))  # noqa: B023
            self.assertIn(line, poolgen.torch.report(model))
            self.assertIn(line, repr(module))
            for twin in copy.deepcopy(module), pickle.loads(pickle.dumps(module)):
                self.agree(module, x, rois, twin)
        poolgen.torch.save_kernels(folder / "kernels.so")
        program = f"""if True:
            import sys, warnings, poolgen.torch
            assert poolgen.torch.RoIAlign3d and "torchvision" not in sys.modules
            sys.path.append({str(pathlib.Path(__file__).parent)!r})
            from full_own_boxes import *
            warnings.simplefilter("error", FallbackWarning)
            poolgen.load_kernels("kernels.so")
            for module in usual():
                Case().agree(module, map_for(module, 14), rois_for(module))
        """
        bare = os.environ | {"PATH": str(folder), "POOLGEN_CACHE_DIR": str(folder)}
        subprocess.run([sys.executable, "-c", program], cwd=folder, env=bare, check=True)

    def test_numpy_arrays(self) -> None:
        for module, keys in zip(
            usual(),
            ("shape=?x3x?x? output=2x3 rotated=true aligned=true", "shape=?x3x?x?x? output=2x3x2"),
            strict=True,
        ):
            x, rois = map_for(module), rois_for(module)
            kernel = poolgen.compile(f"roi_align {keys} scale=0.5 samples=2")
            self.assertEqual(kernel.inputs[1].shape, (None, rois.size(1)))
            y = kernel(x.numpy(), rois.numpy())
            np.testing.assert_allclose(y, sampled(module, x, rois), atol=2e-5)
            with self.assertRaisesRegex(poolgen.OperandError, "rois"):
                kernel(x.numpy(), np.zeros((3, 5), np.float32))


class Mistakes(Case):
    def test_options(self) -> None:
        for kind, arguments, keywords, error, words in (
            (RoIAlign3d, ((7, 7), 1, 2), {}, ValueError, "output_size"),
            (RoIAlign3d, (0, 1, 2), {}, ValueError, "output_size"),
            (RoIAlignRotated, (7, 0), {}, ValueError, "spatial_scale"),
            (RoIAlignRotated, (7, 1), {"angle_unit": "deg"}, ValueError, "'degrees'"),
            (RoIAlignRotated, (), {"out_size": 7, "output_size": 7}, TypeError, "old name"),
        ):
            with self.subTest(words), self.assertRaisesRegex(error, words):
                kind(*arguments, **keywords)
        old = RoIAlignRotated(out_size=7, spatial_scale=0.25, sample_num=2)  # type: ignore[call-arg]
        self.assertEqual(repr(old), repr(RoIAlignRotated((7, 7), 0.25, 2, True, False)))

    def test_inputs(self) -> None:
        for module in usual():
            x, rois = map_for(module), rois_for(module)
            width = rois.size(1)
            for words, inputs in (
                (rf"Tensor\[K, {width}\]", (x, rois[:, :5])),
                (rf"Tensor\[L, {width - 1}\]", (x, [rois, rois])),
                (rf"Tensor\[L, {width - 1}\]", (x, rois.numpy())),
                ("each image", (x, [])),
                (f"{x.dim()} axes", (x[0], rois)),
                ("must be a tensor", (x.numpy(), rois)),
                ("floating-point", (x.long(), rois)),
            ):
                with self.subTest(words), self.assertRaisesRegex(AssertionError, words):
                    module(*inputs)

    def test_bad_boxes_with_a_kernel_and_without(self) -> None:
        for module in usual():
            x, rois = map_for(module), rois_for(module)
            plain = getattr(_plain_boxes, type(module).__name__)
            expected = sampled(module, x, rois).index_fill(0, torch.tensor(3), 0)
            for column, number in (
                (0, 2),
                (0, 0.5),
                (0, -1),
                (1, 1e9),
                (2, math.nan),
                (-1, math.inf),
            ):
                bad = rois.clone()
                bad[3, column] = number
                for forward in module, partial(plain.forward, module):
                    with self.assertRaises(poolgen.BadBoxError) as caught:
                        forward(x, bad)
                    torch.testing.assert_close(caught.exception.result, expected)


class WithoutKernels(Case):
    def test_either_pass_falls_back(self) -> None:
        modules = *usual(), *adaptive(), RoIAlignRotated(2, 0.5, 0, False)
        for missing, module in itertools.product(("forward", "backward"), modules):

            def compile_one_pass(line: str, missing: str = missing, **options: Any) -> Any:
                if f"pass={missing}" in line:
                    raise poolgen.CompileError("out of order")
                return poolgen.compile(line, **options)

            poolgen.torch.use_tuning(None)
            with (
                self.subTest(module=module, missing=missing),
                mock.patch.object(_kernels, "compile", compile_one_pass),
                self.assertWarnsRegex(FallbackWarning, "out of order"),
            ):
                x, rois = map_for(module).requires_grad_(), rois_for(module)
                self.agree(module, x, rois)
                self.agree(module, x, rois[:0])

    def test_transforms_and_tracers_serve_other_inputs_too(self) -> None:
        for module in *usual(), *adaptive():
            example = map_for(module, 5), rois_for(module, 3)
            makers: dict[str, Any] = {
                "torch.func": lambda m: lambda v, r: torch.vmap(m, (0, None))(v[None], r)[0],
                "jit.trace": lambda m, e=example: torch.jit.trace(m, e, check_trace=False),
                "jit.script": torch.jit.script,
                "type Proxy": torch.fx.symbolic_trace,
            }
            for case, make in makers.items():
                with (
                    self.subTest(case, module=module),
                    self.assertWarnsRegex(FallbackWarning, case),
                ):
                    x = map_for(module, 25).requires_grad_()
                    self.agree(module, x, rois_for(module), make(module))
            with self.assertWarnsRegex(FallbackWarning, "meta tensors"):
                y = module(*[tensor.to("meta") for tensor in example])
            self.assertEqual(y.shape, (3, 3, *module.output_size))

    def test_a_huge_box_costs_no_more_than_the_map(self) -> None:
        for module, rois in zip(
            adaptive(),
            ([[1, 900, -700, 3e4, 2e4, 33]], [[1, -3e4, -2e4, -1e4, 4e4, 5e4, 6e4]]),
            strict=True,
        ):
            inputs = map_for(module).abs(), torch.tensor(rois, dtype=torch.float32)
            with self.assertWarns(FallbackWarning):
                y = torch.jit.script(module)(*inputs)
            self.assertGreater(y.max(), 0)
            torch.testing.assert_close(y, module(*inputs), atol=0, rtol=0.02)

    def test_an_empty_map_gives_zeros(self) -> None:
        for module, axis in itertools.product(usual(), (-1, -2)):
            with self.assertWarns(FallbackWarning):
                y = torch.jit.script(module)(map_for(module).narrow(axis, 0, 0), rois_for(module))
            self.assertTrue(y.equal(torch.zeros(12, 3, *module.output_size)))

    def test_batched_gradients(self) -> None:
        for module in usual():
            x, rois = map_for(module).requires_grad_(), rois_for(module)
            ys = module(x, rois), sampled(module, x, rois)
            dy = torch.randn(2, *ys[0].shape)
            with self.assertWarnsRegex(FallbackWarning, "batched gradients"):
                gradients = [torch.autograd.grad(y, x, dy, is_grads_batched=True) for y in ys]
            torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-5)


class Compilers(Case):
    def test_any_number_of_boxes_needs_no_break_and_two_graphs(self) -> None:
        for module in *usual(), adaptive()[0]:
            torch.compiler.reset()
            counter = CompileCounterWithBackend("aot_eager")
            ours = torch.compile(module, fullgraph=True, backend=counter)
            for count in range(5, 9):
                self.agree(module, map_for(module).requires_grad_(), rois_for(module, count), ours)
            self.assertLessEqual(counter.frame_count, 2)

    def test_the_backend_and_export(self) -> None:
        for module in usual():
            torch.compiler.reset()
            x, rois = last(map_for(module)).requires_grad_(), rois_for(module)
            ours = torch.compile(module, fullgraph=True, backend="poolgen")
            self.agree(module, x, rois, ours)
            self.assertEqual(len(kernels_run(lambda: run(ours, (x, rois), [x]))), 2)  # noqa: B023
            file, count = io.BytesIO(), {0: torch.export.Dim("boxes")}
            program = torch.export.export(module, (x, rois), dynamic_shapes=(None, count))
            torch.export.save(program, file)
            self.agree(module, x, rois_for(module, 7), torch.export.load(file).module())

    def test_exported_and_converted_models_run_in_onnx_runtime(self) -> None:
        use_wheels("onnxruntime==1.24.2", "onnxscript==0.7.2", "onnx_ir==1.2.0")
        runtime = importlib.import_module("onnxruntime")
        free = {"input": {2: "side"}, "rois": {0: "boxes"}}
        for module, dynamo in itertools.product((*usual(), *adaptive()), (False, True)):
            with (
                self.subTest(module=module, dynamo=dynamo),
                warnings.catch_warnings(action="ignore"),
            ):
                file = self.folder() / "net.onnx"
                options = {"dynamic_shapes" if dynamo else "dynamic_axes": free, "dynamo": dynamo}
                example = map_for(module), rois_for(module)
                torch.onnx.export(
                    module, example, file, input_names=[*free], verbose=False, **options
                )
                out = file.with_name("out")
                said = subprocess.check_output([_install.command(), "convert", file, "--out", out])
                self.assertEqual(b"replaced mmcv." in said, isinstance(module, RoIAlignRotated))

                settings = runtime.SessionOptions()
                settings.register_custom_ops_library(str(out / "libpoolgen_ort.so"))
                session = runtime.InferenceSession(out / "model.onnx", settings)
                x, rois = torch.cat([map_for(module)] * 3, 2), rois_for(module, 17)
                (y,) = session.run(None, {"input": x.numpy(), "rois": rois.numpy()})
                np.testing.assert_allclose(y, sampled(module, x, rois), atol=5e-5)


class OtherLibraries(Case):
    def imitation(self, path: str, like: Any, **attributes: Any) -> Any:
        """A module with that class's name and those attributes, which computes what `like` does."""
        home, _, name = path.rpartition(".")
        members = {"__module__": home, "forward": lambda _, x, rois: sampled(like, x, rois)}
        kind = type(name, (nn.Module,), members)
        packages = itertools.accumulate(home.split("."), lambda a, b: f"{a}.{b}")
        modules = {package: types.ModuleType(package) for package in packages}
        setattr(modules[home], name, kind)
        for package, module in modules.items():
            self.assertIs(sys.modules.setdefault(package, module), module)
            self.addCleanup(sys.modules.pop, package)
        module = kind()
        vars(module).update(attributes, spatial_scale=0.5)
        return module

    def check_conversion(self, theirs: Any, like: Any) -> None:
        self.assertIn("not converted", poolgen.torch.report(theirs))
        ours, x, rois = converted(theirs), map_for(like).requires_grad_(), rois_for(like)
        torch.compiler.reset()
        compiled = torch.compile(ours, fullgraph=True, backend="aot_eager")
        for twin in ours, copy.deepcopy(ours), pickle.loads(pickle.dumps(ours)), compiled:
            self.agree(like, x, rois, twin)
            self.assertEqual(len(kernels_run(lambda: twin(x, rois))), 1)  # noqa: B023
        self.assertIsInstance(ours, type(theirs))
        with (
            mock.patch.object(type(theirs), "forward", return_value="theirs"),
            self.assertWarnsRegex(FallbackWarning, "meta tensors"),
        ):
            self.assertEqual(ours(x.to("meta"), rois), "theirs")

    def test_mmcv(self) -> None:
        like, path = usual()[0], "mmcv.ops.roi_align_rotated.RoIAlignRotated"
        old = self.imitation(path, like, out_size=(2, 3), sample_num=2, aligned=True, clockwise=0)
        self.check_conversion(old, like)
        like.clockwise, like.aligned = True, False
        new = type(old)()
        vars(new).update(output_size=(2, 3), spatial_scale=0.5, sampling_ratio=2)
        vars(new).update(aligned=False, clockwise=True)
        self.check_conversion(new, like)

    def test_detectron2(self) -> None:
        like = RoIAlignRotated(2, 0.5, angle_unit="degrees")
        path = "detectron2.layers.roi_align_rotated.ROIAlignRotated"
        self.check_conversion(self.imitation(path, like, output_size=2, sampling_ratio=0), like)
