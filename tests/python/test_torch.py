"""poolgen.torch's everyday tests, which get by with few kernels."""

import copy
import pickle
import unittest
from typing import Any

import torch
import torchvision
from torch import nn
from torch_checks import TorchCase, boxes, converted, kernels_run, last
from torchvision import tv_tensors

import poolgen
import poolgen.torch
from poolgen.torch import FallbackWarning
from poolgen.torch._specialise import Specialiser

SHAPE = (1, 8, 10, 12)


class Modules(TorchCase):
    def test_max_pooling_with_indices_and_gradients(self) -> None:
        pool = nn.MaxPool2d(2, return_indices=True)
        x = torch.randn(SHAPE)
        x[0, 0, 0, 0] = torch.nan
        self.check(pool, x.requires_grad_())
        self.check(pool, x[0])
        self.check(pool, torch.randn(1, 8, 10, 24)[..., ::2])
        self.check(pool, x[:0])
        self.assertEqual(len(poolgen.torch.problems()), 2)

    def test_channels_last_is_kept_without_a_copy(self) -> None:
        self.check(nn.AvgPool2d(2), last(torch.randn(SHAPE)))
        self.assertIn("layout=nhwc", poolgen.torch.problems()[0])

    def test_roi_align_takes_lists_and_refuses_bad_boxes(self) -> None:
        align, x = torchvision.ops.RoIAlign(2, 0.5, 1, aligned=True), torch.randn(2, 4, 8, 8)
        self.check(align, x, [boxes(3, 16), boxes(2, 16)], atol=1e-5)
        self.check(align, x, torch.empty(0, 5))
        with self.assertRaises(poolgen.BadBoxError):
            converted(align)(x, torch.tensor([[2.0, 0, 0, 4, 4]]))

    def test_rotated_boxes_and_volumes(self) -> None:
        x, rois = torch.randn(1, 2, 4, 4), torch.tensor([[0.0, 2, 2, 4, 4, 90]])
        turn = poolgen.torch.RoIAlignRotated(4, 1, 1, angle_unit="degrees")
        torch.testing.assert_close(turn(x, rois), x.rot90(-1, (2, 3)))
        x, rois = torch.randn(1, 2, 2, 4, 6), torch.tensor([[0.0, 0, 0, 0, 6, 4, 2]])
        halve = poolgen.torch.RoIAlign3d((1, 2, 3), 1, 2, aligned=True)
        torch.testing.assert_close(halve(x, rois), nn.functional.avg_pool3d(x, 2))
        self.assertEqual(len(poolgen.torch.problems()), 2)

    def test_wrong_inputs_get_pytorchs_errors(self) -> None:
        for pool, shape in (
            (nn.MaxPool2d(3, padding=2), SHAPE),
            (nn.MaxPool2d(11), SHAPE),
            (nn.AvgPool2d(2, divisor_override=0), SHAPE),
            (nn.AvgPool2d(2), (4, 4)),
            (nn.AvgPool2d(2), (1, 0, 4, 4)),
            (nn.AdaptiveAvgPool2d(2), (1, 1, 0, 4)),
            (nn.AdaptiveMaxPool2d(-1), SHAPE),
            (nn.AdaptiveMaxPool2d((1, 2, 3)), SHAPE),
        ):
            with self.subTest(pool=pool, shape=shape):
                errors = []
                for module in (pool, converted(pool)):
                    with self.assertRaises(Exception) as caught:
                        module(torch.ones(shape))
                    errors.append((type(caught.exception), str(caught.exception)[:30]))
                self.assertEqual(*errors)


class Compile(unittest.TestCase):
    def test_tensors_give_tensors(self) -> None:
        pool, x = poolgen.compile("max shape=1x8x10x12 kernel=2 indices=i64"), torch.randn(SHAPE)
        torch.testing.assert_close(pool(x), nn.MaxPool2d(2, return_indices=True)(x))
        for cause, source in (
            ("detach", x.clone().requires_grad_()),
            ("meta", x.to("meta")),
            ("resolve_neg", x._neg_view()),
            ("x", x.to_sparse()),
        ):
            with self.subTest(cause), self.assertRaisesRegex(poolgen.OperandError, cause):
                pool(source)


class Fallbacks(TorchCase):
    def test_each_is_announced_and_right(self) -> None:
        x, pool = torch.rand(SHAPE), nn.MaxPool2d(2)
        cases: list[tuple[str, nn.Module, Any]] = [
            ("meta tensors", pool, lambda m: m(x.to("meta"))),
            ("int64 tensors", pool, lambda m: m((x * 9).long())),
            ("MKLDNN", pool, lambda m: m(x.to_mkldnn()).to_dense()),
            ("type Image", pool, lambda m: m(tv_tensors.Image(x))),
            ("torch.func", pool, lambda m: torch.vmap(m)(x)),
            ("jit.trace", pool, lambda m: torch.jit.trace(m, x, check_trace=False)(x)),
            ("jit.script", pool, lambda m: torch.jit.script(m)(x)),
            ("type Proxy", pool, lambda m: torch.fx.symbolic_trace(nn.Sequential(m))(x)),
            ("negative divisor", nn.AvgPool2d(2, divisor_override=-1), lambda m: m(x)),
            ("norm", nn.LPPool2d(-1, 2), lambda m: m(x)),
            ("None between", nn.AdaptiveAvgPool3d((2, None, 2)), lambda m: m(x)),
        ]
        for case, module, use in cases:
            with self.subTest(case):
                with self.assertWarnsRegex(FallbackWarning, case):
                    actual = use(converted(module))
                torch.testing.assert_close(actual, use(module))
        self.assertEqual(poolgen.torch.problems(), [])


class Convert(TorchCase):
    def test_keeps_identity_hooks_and_state(self) -> None:
        pool, calls = nn.AvgPool2d(2), []
        pool.register_forward_hook(lambda *_: calls.append(1))
        model = nn.Sequential(nn.BatchNorm2d(8), nn.Sequential(pool)).eval()
        names = list(model.state_dict())
        self.assertIs(poolgen.torch.convert(poolgen.torch.convert(model)), model)
        self.assertIs(model[1][0], pool)
        self.assertIs(type(pool), poolgen.torch.AvgPool2d)
        with torch.no_grad():
            model(last(torch.randn(SHAPE)))
        self.assertEqual((calls, list(model.state_dict())), ([1], names))

    def test_every_module_is_converted_pickled_and_copied(self) -> None:
        names = [name for name in poolgen.torch.__all__ if hasattr(nn, name)]
        self.assertEqual(len(names), 18)
        modules = [getattr(nn, name)(*[2] * (1 + name.startswith("LP"))) for name in names] + [
            torchvision.ops.RoIAlign(7, 0.25, 2),
            torchvision.ops.RoIPool(7, 0.25),
            torchvision.ops.MultiScaleRoIAlign(["0"], 7, 2),
        ]
        for theirs in modules:
            ours = converted(theirs)
            for twin in (ours, copy.deepcopy(ours), pickle.loads(pickle.dumps(ours))):
                self.assertIs(type(twin), getattr(poolgen.torch, type(theirs).__name__))
                self.assertIsInstance(twin, type(theirs))
                self.assertEqual(repr(twin), f"poolgen.{theirs!r}")

    def test_names_what_it_leaves(self) -> None:
        patched = nn.MaxPool2d(2)
        patched.forward = lambda x: x
        scripted = torch.jit.script(nn.AvgPool2d(2))
        for module in (patched, scripted, nn.FractionalMaxPool2d(2, 3)):
            kind = type(module)
            with self.assertWarnsRegex(FallbackWarning, "leaves odd"):
                poolgen.torch.convert(nn.ModuleDict({"odd": module}))
            self.assertIs(type(module), kind)


class Showing(TorchCase):
    def test_report_repr_and_profiler_name_the_kernel(self) -> None:
        class Net(nn.Module):
            def __init__(self) -> None:
                super().__init__()
                self.pool, self.unused = nn.AvgPool2d(2), nn.MaxPool1d(2)

            def forward(self, x: Any) -> Any:
                return self.pool(x), nn.functional.avg_pool2d(x, 2), self.pool(x.long())

        model, x = Net(), last(torch.randn(SHAPE))
        self.assertRegex(poolgen.torch.report(model), "pool +AvgPool2d +PyTorch +not converted")
        poolgen.torch.convert(model)
        with self.assertWarns(FallbackWarning):
            model(x)
            ran = kernels_run(lambda: model(x))
        (line,) = poolgen.torch.problems()
        self.assertEqual(ran, [line, line])
        self.assertEqual(
            [row.split(None, 3) for row in poolgen.torch.report(model).splitlines()[1:]],
            [
                ["(model)", "avg_pool2d", "poolgen", line],
                ["pool", "avg_pool2d", "poolgen", line],
                ["pool", "avg_pool2d", "PyTorch", "no kernel for torch.int64 tensors"],
                ["unused", "MaxPool1d", "poolgen", "not called yet"],
            ],
        )
        model.pool(x)
        self.assertIn(f"poolgen: {line}", repr(model.pool))

    def test_small_layers_with_autograd_are_left_to_pytorch(self) -> None:
        poolgen.torch.always_use_kernels(False)
        pool, x = poolgen.torch.MaxPool2d(2), torch.randn(SHAPE, requires_grad=True)
        for _ in range(2):
            self.assertEqual(pool(x).grad_fn.name(), "MaxPool2DWithIndicesBackward0")
        self.assertIn("too small", poolgen.torch.report(pool))
        self.assertEqual(poolgen.torch.problems(), [])


class Specialising(unittest.TestCase):
    def test_opens_only_what_varies(self) -> None:
        choose = Specialiser().pattern_for
        for side in (7, 14, 28):
            self.assertEqual(choose((1, 64, side, side)), (1, 64, side, side))
        self.assertEqual(choose((1, 128, 7, 7)), (1, 128, 7, 7))
        self.assertEqual(choose((5, 64, 14, 14)), (None, 64, 14, 14))
        self.assertEqual(choose((1, 64, 28, 30)), (1, 64, 28, None))
        self.assertEqual(choose((1, 64, 14, 14)), (1, 64, 14, 14))

    def test_kernels_are_bounded(self) -> None:
        choose, patterns = Specialiser().pattern_for, set()
        for row in torch.randint(1, 200, (3000, 4), generator=torch.manual_seed(0)).tolist():
            pattern = choose(tuple(row))
            self.assertTrue(all(p in (None, n) for p, n in zip(pattern, row, strict=True)))
            patterns.add(pattern)
        self.assertLess(len(patterns), 64)
