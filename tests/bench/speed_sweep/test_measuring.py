"""The sweep's own reference, its peers, and whole runs on small layers."""

import json
import os
import subprocess
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from peers.cases import coarse_noise, make_case, random_x
from peers.contenders import Peers
from peers.results import Row
from peers.tensors import with_padded_rows
from peers.toolchain import ROOT
from peers.trial import admit
from speed_sweep.draws import parse_line
from speed_sweep.oracle import separable

BUILD = os.environ["POOLGEN_BUILD"]


class OracleTest(unittest.TestCase):
    def test_it_agrees_with_pytorchs_pooling(self) -> None:
        for line in (
            "max shape=2x3x20x23 kernel=7x5 stride=1x2 pad=3x1",
            "max shape=1x20x23x3 layout=nhwc dtype=u8 kernel=11 stride=1 pad=5",
            "max shape=2x3x20x23 kernel=6 stride=2 pad=2 indices=i64",
            "max shape=2x3x90 kernel=16 stride=1 indices=i64 pass=backward",
            "avg shape=1x2x9x10x11 kernel=5 stride=1 pad=2 divisor=valid",
            "avg shape=1x2x20x23 dtype=u8 kernel=13 stride=1 pad=6",
            "avg shape=1x2x20x23 kernel=9 stride=2 pad=4 pass=backward",
        ):
            problem, cases = parse_line("", line).problem, []
            # Coarse values tie, which tests the choice among equal taps.
            draw_x = (lambda p: coarse_noise(p.shape, 1)) if problem.indices else random_x
            for options in ({}, {"oracle": separable}):
                torch.manual_seed(0)
                cases.append(make_case(problem, draw_x, **options))
            self.assertIsNone(cases[0].difference(cases[1].expected), line)

    def test_one_wrong_value_is_found(self) -> None:
        case = make_case(parse_line("", "avg shape=1x2x20x23 kernel=3").problem)
        for error in (1e-3, float("nan")):
            wrong = case.expected["y"].clone()
            wrong[0, 1, 2, 3] += error
            self.assertRegex(case.difference({"y": wrong}) or "", r"^1 of .* \(0, 1, 2, 3\)")

    def test_padded_rows_hold_the_same_image(self) -> None:
        image = torch.randint(256, (1, 3, 4, 300), dtype=torch.uint8)
        padded = with_padded_rows(image, channels_last=True)
        self.assertTrue(torch.equal(padded, image))
        self.assertEqual(padded.stride(), (4 * 960, 1, 960, 3))


class PeerTest(unittest.TestCase):
    def admitted(self, peers: Peers, line: str) -> set[str]:
        case, row = make_case(parse_line("", line).problem), Row("", "", "", line)
        outputs = case.fresh_outputs()
        timers = admit(row, case, outputs, peers.contenders(case, outputs))
        self.assertEqual(row.failures, {}, line)
        return set(timers)

    def test_opencv_computes_what_it_is_given(self) -> None:
        opencv = Peers(1, ["opencv"])
        if not opencv.by_name:
            self.skipTest("OpenCV cannot be installed")
        for line, function in {
            "max shape=1x40x50x3 layout=nhwc dtype=u8 kernel=7x3 stride=1 pad=3x1": "dilate",
            "avg shape=1x3x40x50 kernel=5 stride=1 pad=2": "blur",
            "avg shape=1x41x50x4 layout=nhwc dtype=u8 kernel=4": "resize",
            "max shape=2x3x100 kernel=16 stride=1": "dilate",
            "avg shape=2x100x2 layout=nwc kernel=16 stride=1": "blur",
            "avg shape=2x100x8 layout=nwc kernel=5 stride=1 pad=2": "blur",
        }.items():
            self.assertIn(f"opencv/{function}", self.admitted(opencv, line), line)
        valid = "avg shape=1x1x40x50 kernel=5 stride=1 pad=2 divisor=valid"
        self.assertEqual(self.admitted(opencv, valid), set())

    def test_inductor_writes_vector_code(self) -> None:
        line = "max shape=1x12x12x32 layout=nhwc kernel=3 stride=2 pad=1"
        peers = Peers(1, ["inductor"])
        self.assertEqual(self.admitted(peers, line), {"inductor/compiled"})
        inductor: Any = peers.by_name["inductor"]
        problem = parse_line("", line).problem
        self.assertIn("at::vec::Vectorized", inductor.module_of(problem.line()).read_text())
        self.assertFalse(inductor.needs_compiling(replace(problem, channels_last=False)))


class CommandTest(unittest.TestCase):
    LINES = (
        "max shape=1x?30x?40x3 layout=nhwc dtype=u8 kernel=3 stride=1 pad=1 strided=true",
        "avg shape=?2x4x20 kernel=2",
    )

    def sweep(self, *words: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        run = ROOT / "tools/bench/peers/run"
        command: list[str | Path] = [run, "sweep", "--build", BUILD, "--seconds", "0"]
        result = subprocess.run([*command, *words], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_a_run_resumes_but_never_mixes_settings(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "out.json")
            words = (*self.LINES, "--out", out, "--against", BUILD, "--peer", "torch")
            self.sweep(*words, "--minutes", "0.001", status=3)
            first = json.loads(out.read_text())["sweep"]["rows"]
            self.sweep(*words)
            rows = json.loads(out.read_text())["sweep"]["rows"]
            self.assertEqual([len(first), len(rows), rows[0]], [1, 2, first[0]])
            contenders = {"fixed", "as-given", "fixed other", "as-given other", "stream"}
            self.assertLess(contenders, rows[0]["seconds"].keys())
            self.assertIn("this build / the other | 2 |", self.sweep("--show", out).stdout)
            refusal = self.sweep(*self.LINES, "--out", out, "--no-peers", status=2)
            self.assertIn("--again", refusal.stderr)

    def test_a_slow_call_is_stopped(self) -> None:
        line = "avg shape=1x8x2000x2000 kernel=3 stride=1 pad=1"  # it moves 256 MB
        options = ("--variant", "fixed", "--no-peers", "--limit", "0.001", "--json")
        (row,) = json.loads(self.sweep(line, *options).stdout)["rows"]
        self.assertEqual((row["cut_off"], row["seconds"]["fixed"]), ({"fixed": 0.001}, 0.001))

    @unittest.skipUnless(Path(BUILD, "aarch64").exists(), "the build has nothing for AArch64")
    def test_neon_is_counted(self) -> None:
        output = self.sweep(self.LINES[0], "--target", "arm-neon", "--no-peers", "--json").stdout
        counts = json.loads(output)["rows"][0]["instructions"]
        self.assertEqual(counts.keys(), {"fixed", "as-given"})
        self.assertGreater(min(counts.values()), 30 * 40 * 3 / 16)
