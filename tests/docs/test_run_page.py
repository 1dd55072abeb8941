"""A page with a wrong example, or one that cannot be checked, fails."""

import os
import tempfile
import unittest
from pathlib import Path

from examples import Example, ExampleError
from run_page import Session, check_delegation

PAGES = {
    "Run:\n\n    true\n": "fence this indented block",
    "```\ntrue\n```\n": "one of the languages",
    "```sh skip\ntrue\n```\n": "options are",
    "```sh\ntrue\n": "never closed",
    "```text\npoolgen verify x\n```\n": "belong in an sh block",
    "```sh\nfalse\ntrue\n```\n": "status 1",
    "```sh fails\ntrue\n```\n": "status 0",
    "```c\nint f(void) { return }\n```\n": "cc exited",
    "```problem\nmax shape=1x1x4x4\n```\n": "status 2",
    '```toml\nname = "empty"\n```\n': "status 2",
    "```python\nx = 1\n```\n```python\nassert x == 2\n```\n": "status 1",
    "```sh\necho 41\n```\n```output\n4\n```\n": "no example printed: 4",
    "```toml shows=resnet.toml\n```\n": "differs",
}


class WrongExamples(unittest.TestCase):
    def test_each_fails(self) -> None:
        for text, complaint in PAGES.items():
            with self.subTest(text), tempfile.TemporaryDirectory() as folder:
                page = Path(folder, "page.md")
                page.write_text(text)
                with self.assertRaisesRegex(ExampleError, complaint):
                    Session(Path(os.environ["POOLGEN_BUILD"]), Path(folder)).run_page(page)

    def test_an_example_cannot_be_left_to_nobody(self) -> None:
        for other in ("no.such.test", ".ci/run"):
            with self.assertRaises(ExampleError):
                check_delegation(Example("page.md:1", "sh", {"by": other}, "true\n"), ["a.test"])
