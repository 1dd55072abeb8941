"""torch.compile(..., backend="poolgen") against eager PyTorch."""

import copy
import functools
from typing import Any
from unittest import mock

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_checks import TorchCase, boxes, converted, kernels_run, last, run
from torchvision import ops

import poolgen.torch
from models.networks import suppress
from peers.inductor_setup import set_up_inductor
from poolgen.torch import FallbackWarning, _kernels


class BackendCase(TorchCase):
    def setUp(self) -> None:
        super().setUp()
        set_up_inductor()

    def compare(self, model: Any, *inputs: Any, atol: float = 1e-5, **options: Any) -> list[str]:
        """Returns the kernels that the compiled model runs, in both passes."""
        torch.compiler.reset()
        ours = torch.compile(model, backend="poolgen", fullgraph=True, **options)
        tensors = [x for x in inputs if isinstance(x, Tensor)]
        actual, expected = run(ours, inputs, tensors), run(model, inputs, tensors)
        torch.testing.assert_close(actual, expected, atol=atol, rtol=1e-4, equal_nan=True)
        self.assertEqual(actual[0].is_contiguous(), expected[0].is_contiguous())
        return kernels_run(lambda: run(ours, inputs, tensors))


def network() -> nn.Module:
    pools = nn.MaxPool2d(3, 1, 1), nn.Conv2d(8, 8, 1), nn.AvgPool2d(3, 2), nn.MaxPool2d(7, 1, 3)
    return nn.Sequential(nn.Conv2d(3, 8, 1), *pools)


class Rewriting(BackendCase):
    def test_both_passes_follow_inductors_layout(self) -> None:
        ran = self.compare(network(), torch.randn(2, 3, 12, 14, requires_grad=True), atol=1e-4)
        self.assertEqual(["pass=backward" in line for line in ran], [False] * 3 + [True] * 3)
        self.assertTrue(all("layout=nhwc" in line for line in ran), ran)

    def test_a_converted_model_gets_the_same_kernels(self) -> None:
        x = torch.randn(2, 3, 12, 14)
        with torch.no_grad():
            self.assertEqual(self.compare(converted(network()), x), self.compare(network(), x))

    def test_symbolic_sizes(self) -> None:
        model = nn.Sequential(nn.MaxPool2d(3, 1, 1), nn.AvgPool2d(3, 2), nn.MaxPool2d(7, 1, 3))
        ours = torch.compile(model, backend="poolgen", dynamic=True)
        for number, side in enumerate((12, 16, 22)):  # PyTorch guards on their parity
            with torch.compiler.set_stance("fail_on_recompile" if number else "default"):
                x = torch.randn(2, 3, side, side + 1, requires_grad=True)
                self.check(model, x, ours=ours, atol=1e-4)

    def test_boxes(self) -> None:
        def both(x: Tensor, corners: Tensor) -> Tensor:
            return ops.roi_align(x, [corners], 3, 0.5) + ops.roi_pool(x, [corners], 3, 0.5)

        ran = self.compare(
            both, torch.randn(1, 4, 9, 9, requires_grad=True), boxes(6, 18), atol=1e-4
        )
        self.assertEqual([line.split()[0] for line in ran], ["roi_align", "roi_pool", "roi_align"])

    def test_only_what_gains_is_taken_and_the_report_says_why(self) -> None:
        poolgen.torch.always_use_kernels(False)
        model = nn.Sequential(nn.MaxPool2d(9, 1, 4), nn.MaxPool2d(2, 16), nn.AdaptiveAvgPool2d(1))
        for _ in range(2):  # the second time, from Inductor's cache
            model = copy.deepcopy(model)
            (line,) = self.compare(model, torch.randn(1, 8, 32, 32))
            rows = [row.split(None, 3) for row in poolgen.torch.report(model).splitlines()[1:]]
            self.assertEqual([row[0] for row in rows], ["0", "1", "2"])
            self.assertEqual([row[2] for row in rows], ["poolgen", "Inductor", "Inductor"])
            self.assertEqual([row[3] for row in rows[:2]], [line, "too small to gain"])

    def test_inductors_options_and_a_users_pass_still_apply(self) -> None:
        seen: list[Any] = []
        options = {"post_grad_custom_post_pass": seen.append}
        self.assertEqual(
            len(self.compare(nn.MaxPool2d(3), torch.randn(1, 2, 9, 9), options=options)), 1
        )
        self.assertEqual(len(seen), 1)


class Fusing(BackendCase):
    def test_peaks_of_a_heat_map_are_one_kernel(self) -> None:
        def peaks(x: Tensor) -> Tensor:
            heat = x.sigmoid()
            return heat * (functional.max_pool2d(heat, 3, 1, 1) == heat).float()

        x = torch.randn(1, 8, 12, 14)
        for source in (x, last(x)):
            (line,) = self.compare(peaks, source)
            self.assertRegex(line, r"pre=\{sigmoid\(x\)\} post=\{.*y==x")

    def test_suppression(self) -> None:
        ran = self.compare(suppress, torch.rand(1, 1, 40, 48), atol=0)
        self.assertEqual(["post=" in line for line in ran], [True] * 5)

    def test_operands_of_every_shape(self) -> None:
        def block(x: Tensor, gain: Tensor, mask: Tensor, skip: Tensor, one: Tensor) -> Tensor:
            y = functional.avg_pool2d((x * gain - one).relu() * mask, 3, 2)
            return (y / gain + skip).clamp(-1, 2)

        operands = torch.rand(8, 1, 1) + 1, torch.rand(2, 1, 11, 13), torch.randn(2, 8, 5, 6)
        x = torch.randn(2, 8, 11, 13)
        for source, dynamic in ((x, False), (last(x), False), (last(x), True)):
            (line,) = self.compare(block, source, *operands, torch.tensor(0.25), dynamic=dynamic)
            self.assertRegex(line, r"pre=.*relu.* post=.*min")

        poolgen.torch.use_tuning(None)
        with (
            mock.patch.object(_kernels, "compile", side_effect=poolgen.CompileError("broken")),
            self.assertWarnsRegex(FallbackWarning, "broken"),
        ):
            self.assertEqual(self.compare(block, last(x), *operands, torch.tensor(0.25)), [])

    def test_values_that_are_needed_elsewhere_stay(self) -> None:
        def block(x: Tensor) -> tuple[Tensor, ...]:
            positive = x.relu()
            y = functional.max_pool2d(positive, 3, 1, 1) * 2
            return (y + y.sum()).tanh(), positive, y

        (line,) = self.compare(block, torch.randn(1, 4, 9, 9))
        self.assertRegex(line, r"^[^{]* post=\{y\*2\}$")

    def test_a_constant_is_rounded_to_its_own_type(self) -> None:
        def block(x: Tensor) -> Tensor:
            y = functional.max_pool2d(x * torch.full_like(x, 2.7, dtype=torch.int32), 3, 1, 1)
            return y + torch.full_like(y, 0.7, dtype=torch.bfloat16)

        (line,) = self.compare(block, torch.randn(1, 4, 9, 9))
        self.assertIn("pre={x*2}", line)

    def test_random_blocks(self) -> None:
        steps = [
            lambda v, x: v.relu(),
            lambda v, x: -v.abs().sqrt(),
            lambda v, x: 1 - v * v,
            lambda v, x: v.clamp(-0.5, 3).exp(),
            lambda v, x: torch.where(v > x, v, 0.5),
            lambda v, x: v.masked_fill((x < 0) | ~(x < 1), -2),
            lambda v, x: torch.maximum(v, x) / 3,
            lambda v, x: functional.silu(v),
            lambda v, x: functional.leaky_relu(v) - x,
            lambda v, x: v.add(x, alpha=2),
            lambda v, x: v.sin(),
            lambda v, x: (x >= 0).float() + v.pow(2),
        ]

        def block(order: list[int], x: Tensor) -> Tensor:
            v = steps[order[1]](steps[order[0]](x, x), x)
            v = (functional.max_pool2d if order[4] % 2 else functional.avg_pool2d)(v, 3, 1, 1)
            return steps[order[3]](steps[order[2]](v, x), x)

        orders = torch.randint(len(steps), (16, 5)).tolist()
        x = torch.randn(1, 8, 9, 10)
        x[0, 1, 4, 4] = torch.nan
        ran = self.compare(lambda x: [functools.partial(block, o)(x) for o in orders], x, atol=1e-4)
        self.assertGreater(sum("pre=" in line and "post=" in line for line in ran), 6)
