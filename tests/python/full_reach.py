"""How `convert` reaches a model's calls of pooling functions, and what it must leave alone."""

import copy
import functools
import io
import pickle
import threading
import warnings
from typing import Any

import torch
import torchvision
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.functional import max_pool2d as imported
from torch.utils.checkpoint import checkpoint
from torch_checks import TorchCase, boxes, converted, kernels_run, run
from torchvision import ops

import poolgen.torch
from poolgen.torch import FallbackWarning

SHAPE = (1, 4, 8, 8)
BY_NAME = {"max": functional.max_pool2d}


def halve(x: Tensor) -> Tensor:
    return imported(x, 2)


class Tools:
    @staticmethod
    def shrink(x: Tensor) -> Tensor:
        return halve(x)


class Calls(nn.Module):
    def __init__(self, function: Any) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: Any) -> Any:
        return self.function(*inputs)


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv, self.pool = nn.Conv2d(4, 4, 1), nn.MaxPool2d(2)

    def forward(self, x: Tensor, twice: bool = False) -> Tensor:
        x = self.conv(x)
        return (self.encode(x) + self.pool(x)) * (2 if twice else 1)

    def encode(self, x: Tensor) -> Tensor:
        return halve(x)


class Inherits(nn.MaxPool2d):
    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input) + 1


class Decorated(nn.Module):
    @torch.enable_grad()
    def forward(self, x: Tensor) -> Tensor:
        return self.step(x)

    step = staticmethod(halve)


class Builds(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return nn.MaxPool2d(2)(x)


class Reaching(TorchCase):
    def test_every_spelling(self) -> None:
        x, rank, tools = torch.randn(SHAPE, requires_grad=True), 2, Tools()
        functions = (
            halve,
            functools.partial(functional.max_pool2d, kernel_size=2),
            lambda x: torch.nn.functional.max_pool2d(input=x, kernel_size=[2, 2]),
            lambda x: torch.max_pool2d(x, 2, []),
            lambda x: getattr(functional, f"max_pool{rank}d")(x, 2),
            lambda x: BY_NAME["max"](x, 2),
            lambda x: Tools.shrink(x),
            lambda x: tools.shrink(x),
            lambda x: torch.cat([halve(part) for part in (x, x)]),
        )
        for number, model in enumerate(
            (*map(Calls, functions), Net(), Inherits(2), Decorated(), Builds())
        ):
            with self.subTest(number):
                self.check(model, x)

    def test_box_functions(self) -> None:
        x, corners = torch.randn(SHAPE, requires_grad=True), [boxes(5, 16)]
        for function in (
            lambda x, corners: ops.roi_align(x, corners, (2, 3), 0.5, aligned=True),
            lambda x, corners: torchvision.ops.roi_pool(x, corners, 2, 0.5),
        ):
            self.check(Calls(function), x, corners, atol=1e-4)

    def test_inception_trains_alike_with_no_pool_left(self) -> None:
        block = torchvision.models.inception.InceptionB(4)
        model = nn.Sequential(block, torchvision.models.inception.InceptionA(484, 4))
        x, ours = torch.randn(2, 4, 9, 9, requires_grad=True), converted(model)
        self.check(model, x, ours=ours, atol=1e-3)
        self.assertEqual(len(kernels_run(lambda: ours(x).sum().backward())), 4)

    def test_a_method_that_is_called_directly(self) -> None:
        model = converted(Net())
        self.assertEqual(len(kernels_run(lambda: model.encode(torch.randn(SHAPE)))), 1)

    def test_copies_and_pickles_stay_converted(self) -> None:
        model, x = converted(Net()), torch.randn(SHAPE)
        expected = model(x)
        for twin in (copy.copy(model), copy.deepcopy(model), pickle.loads(pickle.dumps(model))):
            self.assertIsInstance(twin, Net)
            self.assertEqual(len(kernels_run(functools.partial(twin, x))), 2)
            torch.testing.assert_close(twin(x), expected)

    def test_checkpoints_repeat_what_they_first_ran(self) -> None:
        x = torch.randn(SHAPE, requires_grad=True)
        inside = Calls(lambda x: checkpoint(halve, x.sin(), use_reentrant=False))
        torch.testing.assert_close(run(converted(inside), [x], [x]), run(inside, [x], [x]))
        model = Net()
        self.check(
            model, x, ours=functools.partial(checkpoint, converted(model), use_reentrant=False)
        )


class NothingElseChanges(TorchCase):
    def test_other_models_and_threads(self) -> None:
        x, other = torch.randn(SHAPE), Net()

        def meanwhile(x: Tensor) -> Tensor:
            thread = threading.Thread(target=lambda: (halve(x), other(x)))
            thread.start()
            thread.join()
            return functional.avg_pool2d(x, 2)

        converted(Net())
        converted(Calls(meanwhile))(x)
        other(x)
        self.assertIs(type(other), Net)
        self.assertEqual([line.split()[0] for line in poolgen.torch.problems()], ["avg"])

    def test_an_exception_leaves_no_trace(self) -> None:
        def interrupted(x: Tensor) -> None:
            halve(x)
            raise KeyboardInterrupt

        model = converted(Calls(interrupted))
        model.child = nn.ReLU()
        before = dict(vars(model.child))
        with self.assertRaises(KeyboardInterrupt):
            model(torch.randn(SHAPE))
        self.assertEqual(kernels_run(lambda: halve(torch.randn(SHAPE))), [])
        self.assertEqual(vars(model.child), before)

    def test_children_keep_their_fast_paths(self) -> None:
        class Attends(nn.Module):
            def __init__(self) -> None:
                super().__init__()
                self.layers = nn.ModuleList([nn.TransformerEncoderLayer(8, 2, batch_first=True)])

            def forward(self, x: Tensor) -> Tensor:
                return self.layers[0](functional.max_pool2d(x, 2).view(1, 8, 8))

        model = converted(Attends().eval())
        with torch.no_grad(), torch.profiler.profile() as profile:
            model(torch.randn(SHAPE))
        self.assertIn("aten::_transformer_encoder_layer_fwd", [e.name for e in profile.events()])
        self.assertEqual(len(poolgen.torch.problems()), 1)

    def test_a_registry_of_subclasses(self) -> None:
        registry = []

        class Registered(nn.Module):
            def __init_subclass__(cls) -> None:
                registry.append(cls)

        class Member(Registered):
            forward = Net.encode

        self.check(Member(), torch.randn(SHAPE))
        self.assertEqual(registry, [Member])

    def test_modules_that_do_not_pool_keep_their_class(self) -> None:
        model = poolgen.torch.convert(torchvision.models.resnet18())
        changed = [name for name, part in model.named_modules() if repr(part).startswith("poolgen")]
        self.assertEqual(changed, ["maxpool", "avgpool"])


class Exporting(TorchCase):
    def test_scripting_gives_plain_pytorch_and_leaves_the_model_converted(self) -> None:
        model, x, file = converted(nn.Sequential(Net())), torch.randn(SHAPE), io.BytesIO()
        with self.assertWarnsRegex(FallbackWarning, "jit.script"):
            torch.jit.save(torch.jit.script(model), file)
        scripted = torch.jit.load(io.BytesIO(file.getvalue()))
        torch.testing.assert_close(scripted(x), model(x))
        self.assertEqual(len(kernels_run(lambda: model(x))), 2)
        self.assertEqual(kernels_run(lambda: scripted(x)), [])

    def test_a_whole_detector_can_be_scripted(self) -> None:
        model = torchvision.models.detection.maskrcnn_resnet50_fpn(weights_backbone=None)
        with warnings.catch_warnings(action="ignore"):
            torch.jit.script(poolgen.torch.convert(model.eval()))
        self.assertIs(type(model.roi_heads.box_roi_pool), poolgen.torch.MultiScaleRoIAlign)

    def test_other_tracers(self) -> None:
        model, x = converted(nn.Sequential(Net())), torch.randn(SHAPE)
        with warnings.catch_warnings(action="ignore"):
            for traced in (
                torch.jit.trace(model, x),
                torch.fx.symbolic_trace(model),
                torch.export.export(model, (x,)).module(),
                torch.compile(model, fullgraph=True, backend="aot_eager"),
                torch.compile(model[0], fullgraph=True, backend="aot_eager"),
            ):
                torch.testing.assert_close(traced(x), model(x))
