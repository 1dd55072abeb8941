"""The whole script with PyTorch: on PoCL for real, and on stand-ins for CUDA and cuDNN."""

import ctypes
import os
import re
import unittest
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any
from unittest import mock

from bundles import PAIRS, BundleTest

from gpu_bundle import cudnn
from peers.cases import make_case
from peers.errors import UnsupportedError
from peers.layers import parse_problem

CUDNN = os.environ.get("STAND_IN_CUDNN_DIR", "")
needs_cudnn = unittest.skipUnless(CUDNN, "cuDNN's headers are not installed")
STAND_INS = {
    "LD_LIBRARY_PATH": f"{os.environ['STAND_IN_CUDA_DIR']}:{CUDNN}",
    "PYTHONPATH": str(Path(__file__).with_name("stand_in")),
}


def by_maker(row: Any, key: str) -> dict[str, str]:
    return {re.sub("/.*", "", name): entry[key] for name, entry in row["entries"].items()}


class OpenclTest(BundleTest):
    def test_kernels_run_and_agree_with_pytorch(self) -> None:
        layers = "stem max shape=1x8x9x9 kernel=3 stride=2 pad=1\n"
        layers += "head avg shape=1x8x5x5 kernel=global dtype=u8\n"
        layers += "boxes roi_align shape=1x4x9x9 output=2 boxes=3 samples=2\n"
        self.make(layers, "--target", "opencl", "--batch", "3", "--schedule", "rows=2")
        self.carry()
        self.run_bundle()
        results = self.results()
        self.assertEqual(len(results["rows"]) + len(results["left_out"]), 6)
        self.assertEqual(len(results["rows"][0]["kernels"]), 2)
        for row in results["rows"]:
            self.assertEqual(list(by_maker(row, "clock").values()), ["host"] * 3, row)

    def test_rotated_boxes_and_volumes_agree_with_grid_sample(self) -> None:
        layers = "turned roi_align shape=1x4x9x9 output=2 boxes=3 samples=2 rotated=true\n"
        layers += "solid roi_align shape=1x4x6x9x9 output=2 boxes=3 samples=2 pass=backward\n"
        self.make(layers, "--target", "opencl")
        self.run_bundle()
        outcomes = [by_maker(row, "outcome") for row in self.results()["rows"]]
        self.assertEqual(outcomes, [dict.fromkeys(("poolgen", "copy", "torch"), "passed")] * 4)

    def test_torchvision_may_be_missing(self) -> None:
        self.make(PAIRS, "--target", "opencl")
        (self.scratch / "torchvision.py").write_text("raise RuntimeError('for another PyTorch')")
        self.assertIn("torchvision: left out (for another PyTorch)", self.run_bundle().stdout)
        self.assertEqual(by_maker(self.results()["rows"][0], "outcome")["torch"], "passed")


@needs_cudnn
class CudaTest(BundleTest):
    def test_every_contender_is_checked_and_timed_from_a_graph(self) -> None:
        self.make(PAIRS)
        self.carry()
        self.assertIn("graph capture: 2 passed", self.run_bundle(status=0, **STAND_INS).stdout)
        makers = ("poolgen", "copy", "torch", "cudnn")
        for row in self.results()["rows"]:
            self.assertEqual(by_maker(row, "outcome"), dict.fromkeys(makers, "passed"))
            self.assertEqual(by_maker(row, "clock"), dict.fromkeys(makers, "graph"))
            self.assertRegex(self.results()["machine"]["cuDNN"], r"^\d+$")
            self.assertEqual(row["bytes"], (24 + 12) * 4)

    def test_a_graph_that_misses_the_launch_fails_and_a_crashing_peer_stops_nothing(self) -> None:
        self.make(PAIRS)
        troubles = {"STAND_IN_GRAPH": "empty", "STAND_IN_CUDNN": "crash"}
        output = self.run_bundle(status=1, **STAND_INS, **troubles).stdout
        self.assertIn("graph capture: 0 passed, 2 failed", output)
        self.assertIn("cudnn/pool: while running: crashed", output)
        row = self.results()["rows"][1]
        self.assertEqual(
            by_maker(row, "clock"),
            {"poolgen": "events", "copy": "graph", "torch": "graph", "cudnn": ""},
        )


@needs_cudnn
class CudnnTest(unittest.TestCase):
    def difference(self, line: str, channels_last: bool = False) -> str | None:
        with mock.patch.object(cudnn, "_open", lambda: ctypes.CDLL(f"{CUDNN}/libcudnn.so.9")):
            library = cudnn.Cudnn(stream=1 << 40)
        case = make_case(replace(parse_problem(line), channels_last=channels_last))
        outputs = case.fresh_outputs()
        library.bind(case.problem, case.inputs | outputs, keeps_nan=True)
        return case.difference(outputs)

    def test_it_is_asked_for_what_pytorch_computes(self) -> None:
        lines = (
            "max shape=2x3x9x8 kernel=3x2 stride=2x1 pad=1x0",
            "max shape=2x3x8x8 kernel=3 stride=2 ceil_mode=true",
            "max shape=2x3x11 kernel=3 pad=1",
            "avg shape=2x3x7x6 kernel=3 stride=1 pad=1 dtype=f64",
            "avg shape=2x3x7x6 kernel=3 stride=2 pad=1 count_include_pad=false",
            "avg shape=2x3x4x6x4 output=2",
            "max shape=2x3x9x8 kernel=3 stride=2 indices=i64 pass=backward",
            "avg shape=2x3x9x8 kernel=3 stride=2 pad=1 pass=backward",
        )
        for line, channels_last in product(lines, (False, True)):
            self.assertIsNone(self.difference(line, channels_last), line)

    def test_what_it_lacks_is_unsupported(self) -> None:
        for options in (
            "output=2",
            "kernel=2 dilation=2",
            "kernel=2 indices=i64",
            "kernel=2 dtype=f16",
        ):
            with self.assertRaises(UnsupportedError):
                self.difference(f"max shape=1x2x5x5 {options}")
