"""The CUDA bundle from making to running, on a stand-in driver and without PyTorch."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from unittest import mock

from bundles import PAIRS, BundleTest

from gpu_bundle import capacity, make
from gpu_bundle.contents import LIBRARY, RUNNER, Bundle
from gpu_bundle.runner import Runner
from peers.errors import BadInputError
from peers.toolchain import attempt, run

DRIVER = {"LD_LIBRARY_PATH": os.environ["STAND_IN_CUDA_DIR"]}


class MakingTest(BundleTest):
    def test_timed_layers_get_the_batch_and_verified_ones_stay_small(self) -> None:
        again = PAIRS.replace("pairs", "again").replace("=1x1x", "=8x1x")
        made = self.make(PAIRS + again, "--batch", "32")
        self.assertIn("left out: again nchw: at this batch it is pairs", made.stdout)
        bundle = Bundle.load(self.folder)
        self.assertEqual([row.title for row in bundle.rows], ["pairs nchw", "pairs nhwc"])
        self.assertEqual(bundle.rows[0].problem.shape, (32, 1, 1, 24))
        self.assertIn("shape=2x1x1x24", bundle.checks[0].problem)
        self.assertNotIn("GLIBC", run("objdump", "-T", self.folder / LIBRARY))

    def test_kernelbench_is_timed_as_it_is_wherever_it_fits(self) -> None:
        listed = make.listed_layers(argparse.Namespace(layers=None, target="cuda"))
        own = [layer for layer in listed if layer.group == make.KERNELBENCH]
        self.assertEqual(len(own), 6)
        self.make(
            f"{PAIRS}# group: kernelbench\nlong avg shape=64x128x65536 kernel=8 stride=1 pad=4"
        )
        bundle = Bundle.load(self.folder)
        self.assertEqual([row.title for row in bundle.rows[2:]], ["long ncw"])
        self.assertEqual(bundle.rows[2].problem, own[3].problem)
        self.assertIn("shape=1x64x65536", bundle.checks[2].problem)
        (estimate,) = bundle.rows[2].estimates.values()
        self.assertTrue(1.43e-3 <= estimate < 3e-3, estimate)
        capacity.leave_out_large_rows(bundle, 80 << 30)
        self.assertEqual(len(bundle.rows), 3)
        capacity.leave_out_large_rows(bundle, 15 << 30)
        self.assertEqual(len(bundle.rows), 2)
        self.assertIn("needs 16.0 GiB", bundle.left_out["long ncw"])

    def test_random_problems_are_verified_or_counted_as_left_out(self) -> None:
        self.make(PAIRS, "--random", "1", "--seed", "3")
        bundle = Bundle.load(self.folder)
        kept = sum(check.layer == "random" for check in bundle.checks)
        drawn = run(Path(os.environ["POOLGEN_BUILD"], "bin/poolgen-pack"), "random", "1", "3")
        self.assertGreater(kept, 0)
        left_out = sum(int(name.split()[0]) for name in bundle.left_out)
        self.assertEqual(kept + left_out, len(drawn.splitlines()))

    def test_bad_input_leaves_the_last_bundle_and_a_new_one_keeps_results(self) -> None:
        self.make(PAIRS)
        (self.folder / "gpu-results.json").write_text("{}")
        for layers, options, complaint in (
            ("big max shape=1x1x4x4 kernel=9", (), "layers.txt:1: "),
            (PAIRS, ("--only", "pears"), "did you mean 'pairs'?"),
            (PAIRS, ("--schedule", "nonsense=1"), "suits none of the layers"),
            (PAIRS, ("--out", "."), "is not a bundle"),
        ):
            self.assertIn(complaint, self.make(layers, *options, status=2).stderr)
            self.assertEqual(len(Bundle.load(self.folder).rows), 2)
        with mock.patch.object(make, "MOST_BYTES", 1 << 20), self.assertRaises(BadInputError):
            make.checked_size(self.folder)
        self.make(PAIRS)
        self.assertTrue((self.folder / "gpu-results.json").exists())


class RunningTest(BundleTest):
    def setUp(self) -> None:
        super().setUp()
        self.make(PAIRS)
        self.carry()

    def test_without_pytorch_the_runner_verifies_and_times(self) -> None:
        (self.scratch / "torch.py").write_text("raise ImportError('no PyTorch here')")
        output = self.run_bundle(status=0, **DRIVER).stdout
        self.assertIn("Against the reference: 2 passed, 0 failed, 0 not run", output)
        self.assertIn("CUDA graph capture: 0 passed, 0 failed, 2 not run", output)
        self.assertIn("ahead of cuDNN: 0 met, 0 missed, 2 not judged", output)
        results = self.results()
        ((name, estimate),) = results["rows"][0]["estimates"].items()
        over = results["rows"][0]["entries"][name]["seconds"] / estimate
        self.assertRegex(output, rf"pairs nchw +[\d.]+~ +{estimate * 1e6:.1f} +{over:.2f} ")
        self.assertRegex(output, "over the estimate for an H100: median .* in 2 kernels")
        self.assertIn("no PyTorch here", results["machine"]["peers"])
        self.assertGreater(results["rows"][1]["entries"]["copy/driver"]["seconds"], 0)

    def test_a_faulty_kernel_fails_the_run(self) -> None:
        (self.folder / "jobs/bench-0000").write_text("damaged")
        (self.folder / "jobs/bench-0001").unlink()
        output = self.run_bundle("--no-peers", status=1, STAND_IN_CUDA="overrun", **DRIVER).stdout
        self.assertIn("Against the reference: 0 passed, 2 failed", output)
        self.assertIn("the jobs are damaged", output)

    def test_no_device_is_one_line(self) -> None:
        result = self.run_bundle(status=1, STAND_IN_CUDA="absent", **DRIVER)
        self.assertRegex(result.stderr, r"\AVerifying 2 kernels\nerror: no device: .*\n\Z")

    def test_what_the_time_did_not_reach_is_not_a_pass(self) -> None:
        self.run_bundle("--seconds", "1e-9", status=1, **DRIVER)
        self.assertEqual({check["outcome"] for check in self.results()["checks"]}, {"not run"})

    def test_without_python_the_runner_speaks_for_itself(self) -> None:
        (self.scratch / "bin").mkdir()
        for name in ("sh", "dirname", "chmod"):
            (self.scratch / "bin" / name).symlink_to(str(shutil.which(name)))
        result = self.run_bundle(status=0, PATH=f"{self.scratch}/bin", PYTHON="", **DRIVER)
        self.assertEqual(result.stdout.count("passed\tcuda\t"), 4)

    def test_the_carried_glibc_serves_where_the_machines_does_not(self) -> None:
        def refuse_direct_start(*words: str | Path) -> subprocess.CompletedProcess[str]:
            return attempt("false") if Path(words[0]).name == RUNNER else attempt(*words)

        checks = Bundle.load(self.folder).checks[:1]
        with (
            mock.patch("gpu_bundle.runner.attempt", refuse_direct_start),
            mock.patch.dict(os.environ, DRIVER),
            tempfile.TemporaryDirectory() as scratch,
        ):
            Runner(self.folder, Path(scratch)).verify(checks, deadline=time.monotonic() + 600)
        self.assertEqual(checks[0].outcome, "passed", checks[0].message)
