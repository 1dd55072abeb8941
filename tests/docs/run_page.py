"""Runs a page's examples from top to bottom, in a fresh folder outside the checkout."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from examples import Example, ExampleError, read_examples

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SKIPPED = 77

CMAKE_PROJECT = """cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES C)
add_executable(app app.c)
"""


class Session:
    def __init__(self, build: Path, folder: Path) -> None:
        self._build = build
        self._folder = folder
        self._printed = ""
        self._environment = os.environ | {
            "PATH": f"{HERE}/stand_ins/bin:{os.environ['PATH']}",
            "PREFIX": str(folder / "prefix"),
            "POOLGEN_PREFIX": str(build),
            "POOLGEN_SOURCE": str(ROOT),
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def run_page(self, page: Path) -> None:
        examples = [e for e in read_examples(page) if "by" not in e.options]
        self._furnish(page)
        for example in examples:
            if "file" in example.options:
                (self._folder / example.options["file"]).write_text(example.text)
        scripts = [example for example in examples if example.language == "python"]
        # What the page shows is compared last, once every example has run.
        for example in sorted(examples, key=lambda e: e.language == "output"):
            print(f"== {example.place}", flush=True)
            try:
                if example.language != "python":
                    self._run(example)
                elif example is scripts[-1]:
                    self._python("".join(script.text for script in scripts))
            except ExampleError as error:
                raise ExampleError(f"{example.place}: {error}") from None

    def _furnish(self, page: Path) -> None:
        for name in ("examples", "docs", "cmake"):
            shutil.copytree(ROOT / name, self._folder / name)
        for name in ("resnet.toml", "rcnn.toml", "resnet.onnx"):
            shutil.copy(ROOT / "examples" / name, self._folder)
        shutil.copytree(HERE / "files", self._folder, dirs_exist_ok=True)
        for name in ("tools", "tests"):
            (self._folder / name).symlink_to(HERE / "stand_ins" / name)
        (self._folder / "build").symlink_to(self._build)
        if "in.npy" in page.read_text():
            save = "import numpy; numpy.save('in.npy', numpy.ones((1, 4, 16, 16), 'f4'))"
            self._call(sys.executable, "-c", save)
        if (setup := HERE / "setup" / f"{page.stem}.sh").exists():
            self._shell(setup.read_text())

    def _run(self, example: Example) -> None:
        if shown := example.options.get("shows"):
            if (actual := (self._folder / shown).read_text()) != example.text:
                raise ExampleError(f"{shown} differs. It holds:\n{actual}")
            return
        match example.language:
            case "sh":
                self._shell(example.text, must_fail="fails" in example.options)
            case "c" | "cpp":
                self._compile(example.language, example.text)
            case "cmake":
                self._cmake(example.text)
            case "toml" if "fails" not in example.options:
                self._toml(example.text)
            case "problem":
                for line in filter(None, example.text.splitlines()):
                    self._call("poolgen", "describe", line)
            case "output":
                self._expect(example.text)

    def _call(self, *command: str | Path, must_fail: bool = False) -> None:
        result = subprocess.run(
            command,
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        print(result.stdout, end="", flush=True)
        self._printed += result.stdout
        if result.returncode == SKIPPED:
            sys.exit(SKIPPED)
        if (result.returncode != 0) != must_fail:
            raise ExampleError(f"{command[0]} exited with status {result.returncode}")

    def _install(self) -> None:
        if not (self._folder / "prefix").exists():
            install = ["cmake", "--install", str(self._build), "--prefix", f"{self._folder}/prefix"]
            subprocess.run(install, check=True, stdout=subprocess.DEVNULL)

    def _shell(self, text: str, must_fail: bool = False) -> None:
        if "PREFIX" in text or "--prefix" in text:
            self._install()
        self._call("bash", "-eu", "-o", "pipefail", "-c", text, must_fail=must_fail)

    def _compile(self, language: str, text: str) -> None:
        """A fragment is given the runtime's header, and need not use what it defines."""
        libraries = []
        for name in re.findall(r'#include "(\w+)\.h"', text):
            self._call("poolgen", "generate", f"{name}.toml", "--out", "included")
            libraries.append(f"included/lib{name}.a")
        (self._folder / f"example.{language}").write_text(text)
        command = ["cc", "-std=c11"] if language == "c" else ["c++", "-std=c++17"]
        command += [f"example.{language}", "-Iincluded", "-Ibuild/include", "-fopenmp"]
        command += ["-Wall", "-Werror", "-Wno-unused-function"]
        if not re.search(r"\bmain\(", text):
            self._call(*command, "-c", *([] if "#include" in text else ["-include", "poolgen.h"]))
            return
        self._call(*command, *libraries, "build/lib/libpoolgen_runtime.a", "-lm", "-o", "example")
        self._call("./example")

    def _cmake(self, text: str) -> None:
        self._install()
        if "find_package(poolgen" not in text:
            text = f"find_package(poolgen REQUIRED)\n{text}"
        if "target_link_libraries" not in text:
            text += "target_link_libraries(app PRIVATE resnet)\n"
        (self._folder / "CMakeLists.txt").write_text(CMAKE_PROJECT + text)
        self._shell(
            'cmake -S . -B project -G Ninja "-DCMAKE_PREFIX_PATH=$PREFIX"\n'
            "cmake --build project\nproject/app"
        )

    def _toml(self, text: str) -> None:
        (self._folder / "example.toml").write_text(text)
        subcommand = "merge" if "[[entry]]" in text else "generate"
        self._call("poolgen", subcommand, "example.toml", "--out", f"example-{subcommand}")

    def _python(self, text: str) -> None:
        needs_torch = re.search(r"\btorch(vision)?\b", text)
        start = f"import sys; sys.path.insert(0, {str(ROOT / 'tools/python')!r})\n"
        (self._folder / "example.py").write_text(start + text)
        self._call(
            ROOT / "tools/bench/peers/python" if needs_torch else sys.executable, "example.py"
        )

    def _expect(self, text: str) -> None:
        for line in text.splitlines():
            pattern = ".*".join(map(re.escape, line.strip().split("...")))
            if not re.search(f"(?m)^ *{pattern} *$", self._printed):
                raise ExampleError(f"no example printed: {line}")


def check_delegation(example: Example, tests: list[str]) -> None:
    """`by` names a CTest test, or a script that has the block's commands."""
    other = example.options["by"]
    if (ROOT / other).is_file():
        commands = {line.partition("#")[0].strip() for line in example.text.splitlines()}
        if commands <= set((ROOT / other).read_text().splitlines()):
            return
    if other not in tests:
        raise ExampleError(f"{example.place}: {other} is no test, nor a script with these commands")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--read-only", action="store_true", help="only check the blocks' headings")
    parser.add_argument("pages", type=Path, nargs="+")
    options = parser.parse_args()
    build = options.build.resolve()
    lists = (path.read_text() for path in build.glob("tests/**/CTestTestfile.cmake"))
    tests = re.findall(r"add_test\((?:\[=\[)?([\w.]+)", "".join(lists))
    try:
        for page in options.pages:
            for example in read_examples(page):
                if "by" in example.options:
                    check_delegation(example, tests)
            if not options.read_only:
                with tempfile.TemporaryDirectory() as folder:
                    Session(build, Path(folder)).run_page(page)
    except ExampleError as error:
        sys.exit(f"FAILED: {error}")


if __name__ == "__main__":
    main()
