"""Compiling ahead, and running where a kernel cannot be had."""

import os
import pathlib
import subprocess
import sys
import tempfile
import textwrap
import warnings
from typing import Any
from unittest import mock

import torch
from full_modules import pyramid
from torch import nn
from torch_checks import TorchCase, boxes, converted, last, run
from torchvision import ops

import poolgen
import poolgen.torch
from poolgen.torch import FallbackWarning, _kernels


class Deploying(TorchCase):
    def setUp(self) -> None:
        super().setUp()
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.bare = {"PATH": str(self.folder), "POOLGEN_CACHE_DIR": str(self.folder)}

    def test_a_missing_or_broken_compiler_is_a_compile_error(self) -> None:
        with mock.patch.dict(os.environ, self.bare):
            with self.assertRaisesRegex(poolgen.CompileError, "no C compiler"):
                poolgen.compile("max shape=1x1x4x4 kernel=2")
            (self.folder / "cc").write_text("#!/bin/sh\nexit 1\n")
            (self.folder / "cc").chmod(0o755)
            with self.assertRaises(poolgen.CompileError):
                poolgen.compile("max shape=1x1x4x4 kernel=2")

    def test_saved_kernels_serve_other_sizes_without_a_compiler(self) -> None:
        model = converted(
            nn.Sequential(nn.MaxPool2d(3, 2, ceil_mode=True), nn.AdaptiveAvgPool2d(2))
        )
        model(torch.randn(1, 4, 16, 16, requires_grad=True)).sum().backward()
        poolgen.torch.save_kernels(self.folder / "kernels.so")
        program = """
            import copy, sys, warnings, torch, poolgen.torch
            from torch import nn
            warnings.simplefilter("error", poolgen.torch.FallbackWarning)
            poolgen.torch.always_use_kernels()
            poolgen.torch.load_kernels(sys.argv[1])
            stock = nn.Sequential(nn.MaxPool2d(3, 2, ceil_mode=True), nn.AdaptiveAvgPool2d(2))
            models = poolgen.torch.convert(copy.deepcopy(stock)), stock
            for batch, side in [(1, 16), *[(1 + n % 3, n) for n in range(3, 30)]]:
                x = torch.randn(batch, 4, side, side, requires_grad=True)
                ys = [model(x) for model in models]
                torch.testing.assert_close(*[(y, torch.autograd.grad(y.sum(), x)) for y in ys])
            assert len(poolgen.torch.problems()) == 8, poolgen.torch.problems()
        """
        command = [sys.executable, "-c", textwrap.dedent(program), str(self.folder / "kernels.so")]
        subprocess.run(command, env=os.environ | self.bare, check=True)

    def test_a_bad_file_is_refused_and_a_failed_save_changes_nothing(self) -> None:
        file = self.folder / "kernels.so"
        with self.assertRaisesRegex(poolgen.CompileError, "No such file"):
            poolgen.load_kernels(file)
        poolgen.save_kernels(file, ["max shape=1x1x4x4 kernel=2"])
        whole = file.read_bytes()
        for lines, target in (
            ([], "host"),
            (["max"], "host"),
            (["max shape=1x1x4 kernel=2"], "z80"),
        ):
            with self.assertRaises(poolgen.ProblemError):
                poolgen.save_kernels(file, lines, target=target)
        self.assertEqual((list(self.folder.iterdir()), file.read_bytes()), ([file], whole))
        file.write_bytes(whole[: len(whole) // 2])
        with self.assertRaisesRegex(poolgen.CompileError, "damaged"):
            poolgen.load_kernels(file)

    def test_either_pass_falls_back_alone(self) -> None:
        x, corners = (
            (torch.rand(2, 4, 9, 11) + 0.1).requires_grad_(),
            [boxes(9, 600), boxes(4, 600)],
        )
        y, indices = nn.MaxPool2d(2, return_indices=True)(x.detach())
        maps = pyramid(600, 610)
        cases: list[tuple[Any, ...]] = [
            (nn.MaxPool2d((3, 2), 2, 1, (1, 2), ceil_mode=True), x),
            (nn.MaxPool2d(2, return_indices=True), last(x)),
            (nn.MaxPool3d(2, 1), x),
            (nn.AdaptiveMaxPool2d(4), x),
            (nn.AvgPool2d(3, 1, 1), x),
            (nn.LPPool2d(2, 2), x),
            (nn.MaxUnpool2d(2), y.requires_grad_(), indices, x.shape),
            (ops.RoIAlign(3, 1 / 64, 2), x, corners),
            (ops.RoIPool(3, 1 / 64), x, corners),
            (ops.MultiScaleRoIAlign(list(maps), 3, 2), maps, corners, [(600, 610)] * 2),
        ]
        for missing in ("forward", "backward"):

            def compile_one_pass(line: str, missing: str = missing, **options: Any) -> Any:
                if f"pass={missing}" in line:
                    raise poolgen.CompileError("out of order")
                return poolgen.compile(line, **options)

            for pool, *inputs in cases:
                poolgen.torch.use_tuning(None)
                with (
                    self.subTest(pool=pool, missing=missing),
                    mock.patch.object(_kernels, "compile", compile_one_pass),
                    self.assertWarnsRegex(FallbackWarning, "out of order"),
                ):
                    self.check(pool, *inputs, atol=1e-3)

    def test_without_a_compiler_a_layer_warns_and_later_takes_a_loaded_kernel(self) -> None:
        pool, x = poolgen.torch.AvgPool1d(7), torch.randn(1, 3, 77)
        poolgen.save_kernels(self.folder / "kernels.so", ["avg shape=1x3x77 kernel=7"])
        with mock.patch.dict(os.environ, self.bare):
            with self.assertWarnsRegex(FallbackWarning, "no C compiler"):
                torch.testing.assert_close(pool(x), nn.AvgPool1d(7)(x))
            poolgen.load_kernels(self.folder / "kernels.so")
            self.check(nn.AvgPool1d(7), x, ours=pool)

    def test_a_problem_past_a_limit(self) -> None:
        pool = nn.AdaptiveAvgPool1d(1024)
        ours = converted(pool)
        for lengths in ([], [1500, 1600, 1700, 1800]):  # the last of which gets a dynamic kernel
            for length in lengths:
                ours(torch.randn(1, 1, length, requires_grad=True))
            sound = torch.randn(1, 1, 60 * 44100 + len(lengths), requires_grad=True)
            with self.assertWarnsRegex(FallbackWarning, "this problem"):
                actual = run(ours, [sound], [sound])
            with warnings.catch_warnings(action="ignore"):
                torch.testing.assert_close(actual, run(pool, [sound], [sound]))
