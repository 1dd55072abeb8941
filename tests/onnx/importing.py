"""What the importer's tests share: models written in ONNX's text form, and the command."""

import os
import re
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

import onnx


def model_from(text: str, opset: int = 17) -> onnx.ModelProto:
    names = "com.microsoft", "local", "mmcv", "mmdeploy", "vendor"
    domains = ", ".join(f'"{name}": 1' for name in names)
    return onnx.parser.parse_model(f'<ir_version: 9, opset_import: ["": {opset}, {domains}]>{text}')


@dataclass
class Imported:
    manifest: str
    messages: str

    @property
    def problems(self) -> dict[str, str]:
        return dict(re.findall(r'^name = "(\w+)"\nproblem = "(.*)"$', self.manifest, re.MULTILINE))


class ImportTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def poolgen(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs away from the checkout, and without the tests' own Python packages."""
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        result = subprocess.run(
            [os.environ["POOLGEN"], *arguments],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def save(self, model: onnx.ModelProto, name: str = "net.onnx") -> Path:
        (self.folder / name).write_bytes(model.SerializeToString())
        return self.folder / name

    def imported(self, model: onnx.ModelProto | Path, *flags: str) -> Imported:
        path = model if isinstance(model, Path) else self.save(model)
        result = self.poolgen("import", path, *flags)
        return Imported(result.stdout, result.stderr)

    def assert_problems(self, imported: Imported, **expected: str) -> None:
        canonical = {
            name: re.findall(r'"problem": "(.*)"', self.poolgen("describe", line, "--json").stdout)[
                0
            ]
            for name, line in expected.items()
        }
        self.assertEqual(imported.problems, canonical, imported.messages)
