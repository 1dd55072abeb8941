"""Every module against PyTorch's or torchvision's, forward and backward."""

import os
import signal
from typing import Any

import numpy as np
import torch
from torch import nn
from torch_checks import TorchCase, boxes, converted, last
from torchvision import ops

import poolgen
import poolgen.torch
from poolgen.torch import FallbackWarning

SHAPES = {1: (2, 5, 17), 2: (2, 5, 11, 13), 3: (2, 5, 6, 7, 9)}


def pyramid(height: int, width: int, strides: tuple[int, ...] = (4, 8, 16, 32)) -> dict[str, Any]:
    return {
        str(number): torch.randn(2, 4, height // stride, width // stride, requires_grad=True)
        for number, stride in enumerate(strides)
    }


class Windows(TorchCase):
    def test_every_kind_rank_and_layout(self) -> None:
        for rank, shape in SHAPES.items():
            for name, arguments in (
                ("MaxPool", (3, 2, 1, 1, rank == 2, True)),
                ("AvgPool", (3, 2, 1, True, rank == 2)),
                ("LPPool", (rank + 0.5, 2, None, True)),
                ("AdaptiveMaxPool", (4, rank != 2)),
                ("AdaptiveAvgPool", (4,)),
            ):
                pool = getattr(nn, f"{name}{rank}d")(*arguments)
                x = torch.rand(shape) + 0.1
                for source in (x, last(x)):
                    with self.subTest(pool=pool, strides=source.stride()):
                        self.check(pool, source.requires_grad_())

    def test_options(self) -> None:
        x = torch.randn(2, 3, 17, 19, requires_grad=True)
        for pool in (
            nn.MaxPool2d((2, 3), [1, 2], (1, 0), dilation=2),
            nn.MaxPool2d([16], 1),  # too many taps for u8 indices
            nn.MaxPool2d((17, 19)),
            nn.MaxPool2d(1),
            nn.AvgPool2d(3, (), 1, divisor_override=5),
            nn.AdaptiveAvgPool2d(1),
            nn.AdaptiveMaxPool2d((20, 1)),
            nn.AdaptiveAvgPool2d((0, 2)),
        ):
            with self.subTest(pool=pool):
                self.check(pool, x.detach() if "0, 2" in repr(pool) else x)

    def test_none_in_an_output_size(self) -> None:
        x = torch.randn(SHAPES[2], requires_grad=True)
        for pool in (nn.AdaptiveAvgPool2d((None, 1)), nn.AdaptiveMaxPool2d((3, None))):
            for source in (x, last(x), x[0]):
                with self.subTest(pool=pool, strides=source.stride()):
                    self.check(pool, source)
        self.check(nn.AdaptiveAvgPool3d((None, 2, 3)), torch.randn(SHAPES[3]))

    def test_types(self) -> None:
        # Small whole numbers, on which PyTorch's own rounding of gradients cannot show.
        x = torch.randint(-9, 9, SHAPES[2])
        for dtype in (torch.float16, torch.bfloat16, torch.float64):
            for pool in (nn.MaxPool2d(3, 2), nn.AvgPool2d(2)):
                with self.subTest(pool=pool, dtype=dtype):
                    self.check(pool, x.to(dtype).requires_grad_())

    def test_autocast(self) -> None:
        with torch.autocast("cpu"):
            for rank, shape in SHAPES.items():
                x = torch.randint(1, 4, shape).bfloat16()
                for name in ("MaxPool", "AvgPool", "AdaptiveAvgPool", "AdaptiveMaxPool"):
                    with self.subTest(name=name, rank=rank):
                        self.check(getattr(nn, f"{name}{rank}d")(2), x)
                for name in ("MaxPool", "AdaptiveMaxPool"):
                    with self.subTest(name=name, rank=rank, indices=True):
                        self.check(getattr(nn, f"{name}{rank}d")(2, return_indices=True), x)
                with self.subTest(name="LPPool", rank=rank):
                    self.check(getattr(nn, f"LPPool{rank}d")(1, 2), x)
                with self.subTest(name="MaxUnpool", rank=rank):
                    pool = getattr(nn, f"MaxPool{rank}d")(2, return_indices=True)
                    y, indices = pool(x)
                    self.check(getattr(nn, f"MaxUnpool{rank}d")(2), y.bfloat16(), indices, shape)

    def test_unpooling(self) -> None:
        for rank, shape in SHAPES.items():
            y, indices = getattr(nn, f"MaxPool{rank}d")(2, return_indices=True)(torch.randn(shape))
            unpool = getattr(nn, f"MaxUnpool{rank}d")(2)
            with self.subTest(rank=rank):
                self.check(unpool, y.requires_grad_(), indices, list(shape))
                self.check(unpool, last(y), indices, list(shape[2:]))
                self.check(unpool, y[0].detach(), indices[0] // 2)
        with self.assertRaises(poolgen.BadIndexError):
            converted(unpool)(y[0].detach(), indices[0] + 9999)
        with self.assertRaisesRegex(RuntimeError, "int64"):
            converted(unpool)(y[0].detach(), indices[0].int())

    def test_attributes_are_read_on_every_call(self) -> None:
        pool, x = poolgen.torch.MaxPool2d(2), torch.randn(1, 1, 5, 5)
        self.assertEqual(pool(x).size(2), 2)
        pool.ceil_mode = True
        self.assertEqual(pool(x).size(2), 3)

    def test_results_may_be_changed_in_place(self) -> None:
        model = nn.Sequential(nn.MaxPool2d(2), nn.ReLU(True), nn.AvgPool2d(2), nn.ReLU(True))
        self.check(model, torch.randn(1, 2, 8, 8, requires_grad=True))
        for pool in (nn.LPPool2d(2, 2), nn.AdaptiveMaxPool2d(4), nn.AdaptiveAvgPool2d((None, 4))):
            for shape in ((1, 2, 8, 8), (2, 8, 8)):
                with self.subTest(pool=pool, shape=shape):
                    x = torch.rand(shape, requires_grad=True)
                    self.check(nn.Sequential(pool, nn.Hardtanh(0, 1, inplace=True)), x)

    def test_sizes_from_numpy_and_from_tensors(self) -> None:
        x, two = torch.randn(1, 2, 8, 8), torch.tensor(2)
        for pool in (
            nn.MaxPool2d(two),
            nn.MaxPool2d((two, np.int32(2)), np.int64(2)),
            nn.AvgPool2d(np.int64(2), divisor_override=np.int64(3)),
            nn.LPPool2d(np.float32(2), (two, two)),
            nn.AdaptiveAvgPool2d(np.array([4, 4])),
            nn.AdaptiveMaxPool2d([two, None]),
            nn.Sequential(nn.Flatten(2), nn.AdaptiveAvgPool1d(np.int64(3))),
        ):
            with self.subTest(pool=pool):
                self.check(pool, x)
        y, indices = nn.MaxPool2d(2, return_indices=True)(x)
        self.check(nn.MaxUnpool2d((two, two)), y, indices, [np.int64(8), 8])
        self.check(ops.RoIAlign(np.int64(2), np.float32(1), two), x, [boxes(3, 8)], atol=1e-5)

        pool = poolgen.torch.MaxPool2d(two)
        self.assertEqual(pool(x).size(2), 4)
        two += 2
        self.assertEqual(pool(x).size(2), 2)

    def test_tensors_whose_memory_does_not_hold_their_values(self) -> None:
        x = torch.randn(1, 2, 8, 8)
        for pool in (nn.MaxPool2d(2), nn.AvgPool2d(2)):
            ours = converted(pool)
            ours(x)
            for odd in (torch._neg_view(x), torch._efficientzerotensor(x.shape)):
                torch.testing.assert_close(ours(odd), pool(odd.clone()))
            leaf, dy = x.clone().requires_grad_(), torch._neg_view(torch.randn(1, 2, 4, 4))
            torch.testing.assert_close(
                *[torch.autograd.grad(m(leaf), leaf, dy) for m in (ours, pool)]
            )
        self.check(ops.RoIAlign(2, 1.0, 2), x, torch._neg_view(-torch.tensor([[0.0, 1, 1, 5, 6]])))

    def test_named_tensors_keep_their_names(self) -> None:
        pool, x = poolgen.torch.MaxPool2d(2), torch.randn(1, 2, 8, 8)
        pool(x)
        with self.assertWarnsRegex(FallbackWarning, "named"):
            self.assertEqual(pool(x.refine_names(*"NCHW")).names, tuple("NCHW"))

    def test_global_averages_of_nothing(self) -> None:
        for rank, shape in ((1, (2, 3, 0)), (2, (2, 3, 0, 4)), (3, (2, 0, 2, 2, 2))):
            self.check(getattr(nn, f"AdaptiveAvgPool{rank}d")(1), torch.zeros(shape))

    def test_second_and_batched_derivatives(self) -> None:
        x = (torch.rand(1, 1, 4, 4, dtype=torch.float64) + 0.1).requires_grad_()
        indices = torch.arange(16).view(1, 1, 4, 4) * 3
        for pool, more in (
            (nn.MaxPool2d(2), ()),
            (nn.AvgPool2d(2), ()),
            (nn.LPPool2d(2, 2), ()),
            (nn.MaxUnpool2d(2), (indices,)),
        ):
            with self.subTest(pool=pool), self.assertWarnsRegex(FallbackWarning, "gradient"):
                ours = converted(pool)
                self.assertTrue(torch.autograd.gradcheck(ours, (x, *more), check_batched_grad=True))
                self.assertTrue(torch.autograd.gradgradcheck(ours, (x, *more)))

    def test_threads_before_and_after_a_fork(self) -> None:
        self.addCleanup(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(3)
        pool, x = poolgen.torch.MaxPool2d(2), torch.randn(8, 32, 128, 128)
        expected = nn.MaxPool2d(2)(x).numpy()
        self.assertTrue((pool(x).numpy() == expected).all())
        if (child := os.fork()) == 0:
            signal.alarm(120)
            try:
                os._exit(int((pool(x).numpy() != expected).any()))
            finally:
                os._exit(1)
        self.assertEqual(os.waitpid(child, 0)[1], 0)


class Boxes(TorchCase):
    def test_one_map(self) -> None:
        x, corners = torch.randn(2, 6, 20, 24), [boxes(9, 80), boxes(4, 80)]
        for pool in (ops.RoIAlign((3, 4), 0.25, -1), ops.RoIPool(3, 0.25)):
            for source in (x, last(x)):
                with self.subTest(pool=pool, strides=source.stride()):
                    self.check(pool, source.requires_grad_(), corners, atol=1e-4)
            self.check(pool, x, torch.empty(0, 5))

    def test_types(self) -> None:
        align, x = ops.RoIAlign(3, 0.25, 2, True), torch.randn(1, 4, 9, 9)
        corners = boxes(5, 36)
        self.check(align, x.double(), [corners.double()], atol=1e-5)
        with torch.autocast("cpu"):
            torch.testing.assert_close(
                converted(align)(x.bfloat16(), [corners]), align(x.bfloat16(), [corners])
            )

    def test_gradients_with_a_graph_and_in_batches(self) -> None:
        x, corners = torch.randn(2, 6, 20, 24, requires_grad=True), [boxes(9, 80), boxes(4, 80)]
        for pool in (ops.RoIAlign((3, 4), 0.25, -1), ops.RoIPool(3, 0.25)):
            ys = [module(x, corners) for module in (converted(pool), pool)]
            found = [torch.autograd.grad(y.square().sum(), x, create_graph=True) for y in ys]
            torch.testing.assert_close(*found, atol=1e-3, rtol=1e-4)
            dys = torch.randn(2, *ys[0].shape)
            with self.assertWarnsRegex(FallbackWarning, "batched"):
                found = [torch.autograd.grad(y, x, dys, is_grads_batched=True) for y in ys]
            torch.testing.assert_close(*found, atol=1e-4, rtol=1e-4)

    def test_pyramids(self) -> None:
        corners, sizes = [boxes(40, 600), boxes(30, 600)], [(600, 500), (570, 610)]
        corners[0][0] = torch.tensor([90, 10, 20, 200])  # its area is negative
        names = ["0", "1", "2", "3"]
        for pool, maps, kernels in (
            (ops.MultiScaleRoIAlign(names, 3, 2), pyramid(600, 610), 2),
            (ops.MultiScaleRoIAlign(["1"], 3, 2), pyramid(600, 610), 2),
            (
                ops.MultiScaleRoIAlign(names, 3, 2, canonical_scale=56),
                pyramid(600, 610, (8, 16)),
                4,
            ),
        ):
            with self.subTest(pool=pool):
                poolgen.torch.use_tuning(None)
                used = {
                    name: x if name in pool.featmap_names else x.detach()
                    for name, x in maps.items()
                }
                self.check(pool, used, corners, sizes, atol=1e-3)
                self.assertEqual(len(poolgen.torch.problems()), kernels)


class VaryingShapes(TorchCase):
    def test_windows_settle_on_one_kernel(self) -> None:
        for pool in (nn.MaxPool2d(3, 2, ceil_mode=True), nn.AdaptiveAvgPool2d((2, 3))):
            poolgen.torch.use_tuning(None)
            for side in range(6, 30):
                self.check(pool, torch.randn(2, 4, side, side + 3, requires_grad=True))
            problems = poolgen.torch.problems()
            self.assertEqual(len(problems), 8)
            self.assertTrue(all("shape=2x4x?x? " in line for line in problems[-2:]), problems)

    def test_a_batch_leaves_the_rest_fixed(self) -> None:
        for batch in range(2, 12):
            self.check(nn.AvgPool2d(2), last(torch.randn(batch, 8, 6, 6)))
        self.assertIn("shape=?x6x6x8 ", poolgen.torch.problems()[3])
        self.assertEqual(len(poolgen.torch.problems()), 4)

    def test_unpooling(self) -> None:
        for side in range(6, 16):
            x = torch.randn(1, 3, side, side)
            y, indices = nn.MaxPool2d(2, return_indices=True)(x)
            self.check(nn.MaxUnpool2d(2), y.requires_grad_(), indices, list(x.shape))
        self.assertLessEqual(len(poolgen.torch.problems()), 10)

    def test_pyramids(self) -> None:
        pool = ops.MultiScaleRoIAlign(["0", "1", "2", "3"], 3, 2)
        for side in range(400, 680, 35):
            corners, size = [boxes(20, side), boxes(9, side)], (side, side + 50)
            self.check(pool, pyramid(*size), corners, [size] * 2, atol=1e-3)
        self.assertEqual(len(poolgen.torch.problems()), 8)
