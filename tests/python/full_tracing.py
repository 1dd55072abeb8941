"""The modules under torch.compile and torch.export. `fullgraph` makes a graph break an error."""

import io
from typing import Any

import torch
from full_modules import pyramid
from torch import Tensor, nn
from torch._dynamo.testing import CompileCounterWithBackend
from torch_checks import TorchCase, boxes, converted, last
from torchvision import ops

import poolgen.torch
from poolgen.torch import FallbackWarning
from poolgen.torch._layer import Layer


class Everything(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.MaxPool2d(2, return_indices=True)
        self.up = nn.MaxUnpool2d(2)
        self.rest = nn.Sequential(
            nn.AvgPool2d(3, 1, 1),
            nn.LPPool2d(2, 2, 1),
            nn.AdaptiveAvgPool2d((None, 5)),
            nn.AdaptiveMaxPool2d(4),
            nn.Flatten(2),
            nn.MaxPool1d(3, 2, ceil_mode=True),
        )

    def forward(self, x: Tensor) -> Any:
        y, indices = self.down(x.sin() + 2)
        return self.rest(self.up(y, indices, x.shape) + x)


class Tracing(TorchCase):
    def setUp(self) -> None:
        super().setUp()
        torch.compiler.reset()

    def test_inductor(self) -> None:
        model = Everything()
        ours = torch.compile(converted(model), fullgraph=True)
        self.check(model, torch.rand(2, 4, 12, 14, requires_grad=True), ours=ours, atol=1e-5)

    def test_channels_last_and_unbatched(self) -> None:
        pool, x = nn.MaxPool2d(3, 2), torch.randn(2, 4, 9, 9, requires_grad=True)
        ours = torch.compile(converted(pool), fullgraph=True, backend="aot_eager")
        self.check(pool, last(x), ours=ours)
        self.check(pool, x[0], ours=ours)

    def test_symbolic_sizes_need_one_graph(self) -> None:
        model, counter = Everything(), CompileCounterWithBackend("aot_eager")
        ours = torch.compile(converted(model), fullgraph=True, dynamic=True, backend=counter)
        for height, width in ((12, 14), (16, 22), (20, 18)):
            x = torch.rand(2, 3, height, width, requires_grad=True)
            self.check(model, x, ours=ours, atol=1e-5)
        self.assertEqual(counter.frame_count, 1)

    def test_boxes(self) -> None:
        maps, size = pyramid(600, 610), [(600, 610)] * 2
        for pool, first, more in (
            (ops.MultiScaleRoIAlign(list(maps), 3, 2), maps, (size,)),
            (ops.RoIAlign(3, 0.125, 2), maps["1"], ()),
            (ops.RoIPool(3, 0.125), maps["1"], ()),
        ):
            with self.subTest(pool=pool):
                torch.compiler.reset()
                counter = CompileCounterWithBackend("aot_eager")
                ours = torch.compile(converted(pool), fullgraph=True, backend=counter)
                for count in range(5, 10):
                    corners = [boxes(count, 600), boxes(20, 600)]
                    self.check(pool, first, corners, *more, ours=ours, atol=1e-3)
                self.assertLessEqual(counter.frame_count, 2)

    def test_a_fallback_warns_without_a_break(self) -> None:
        x = torch.arange(16).view(1, 1, 4, 4)
        ours = torch.compile(poolgen.torch.MaxPool2d(2), fullgraph=True, backend="eager")
        with self.assertWarnsRegex(FallbackWarning, "int64"):
            self.assertEqual(ours(x).flatten().tolist(), [5, 7, 13, 15])

    def test_export(self) -> None:
        pool, x, file = nn.MaxPool2d(2), torch.randn(1, 2, 6, 6), io.BytesIO()
        torch.export.save(torch.export.export(converted(pool), (x,)), file)
        self.check(pool, x, ours=torch.export.load(file).module())

    def test_the_operator_takes_the_arguments_of_programs_that_were_stored_earlier(self) -> None:
        def stored(x: Tensor) -> Tensor:
            window: Any = [2, 2], [2, 2], [0, 0], [], [], False, "padded"
            return torch.ops.poolgen.forward([x], "avg", 2, *window, 0.0, 0.0, 0, False, "", False)[
                0
            ]

        self.check(nn.AvgPool2d(2), torch.randn(1, 2, 6, 6, requires_grad=True), ours=stored)

    def test_the_operator_passes_pytorchs_own_check(self) -> None:
        x = last(torch.randn(2, 4, 9, 9)).requires_grad_()
        layer = Layer("max", 2, (3, 3), (2, 2), (0, 0), (1, 1), indices="u8", channels_last=True)
        results = torch.library.opcheck(torch.ops.poolgen.forward, ([x], *layer))
        self.assertEqual(set(results.values()), {"SUCCESS"})
