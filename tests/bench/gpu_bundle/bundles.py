"""Makes bundles, carries them away and runs them, as a user does."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

# The one layer that the stand-in CUDA driver computes.
PAIRS = "pairs max shape=1x1x1x24 kernel=1x2\n"
Result = subprocess.CompletedProcess[str]


class BundleTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="a bundle's "))
        self.addCleanup(shutil.rmtree, self.scratch)
        self.folder = self.scratch / "made"

    def make(self, layers: str, *options: str, status: int = 0) -> Result:
        (self.scratch / "layers.txt").write_text(layers)
        words = [sys.executable, "-B", "-m", "gpu_bundle.make", "--layers", "layers.txt"]
        words += ["--build", os.environ["POOLGEN_BUILD"], "--out", "made", "--random", "0"]
        return self._run([*words, "--batch", "1", *options], dict(os.environ), status)

    def carry(self) -> None:
        """To another place, without the files' modes."""
        carried = self.scratch / "carried"
        shutil.copytree(self.folder, carried, copy_function=shutil.copyfile)
        shutil.rmtree(self.folder)
        self.folder = carried

    def run_bundle(self, *options: str, status: int = 0, **environment: str) -> Result:
        # PoCL calls the linker, and keeps what it has compiled under HOME.
        bare = {"PATH": "/usr/bin:/bin", "PYTHON": sys.executable, "HOME": str(Path.home())}
        return self._run(["sh", f"{self.folder}/run", *options], bare | environment, status)

    def results(self) -> Any:
        return json.loads((self.scratch / "gpu-results.json").read_text())

    def _run(self, words: list[str], environment: dict[str, str], status: int) -> Result:
        result = subprocess.run(
            words, cwd=self.scratch, env=environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result
