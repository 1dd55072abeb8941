"""Makes one folder that verifies and times GPU kernels on a machine that has only a driver.

Carry the folder there and run `sh FOLDER/run`. docs/gpu-bundle.md says more.
"""

import argparse
import math
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_bundle.contents import CONTENTS, LIBC, LIBRARY, RUNNER, Bundle, Check, Row
from peers import command, layers
from peers.errors import BadInputError, ToolError
from peers.problem import Problem
from peers.toolchain import ROOT, note, run

MOST_BYTES = 64 << 20
VERIFIED_ELEMENTS = 4 << 20  # a second image is verified too, if both fit in this
RANDOM_PROBLEMS_PER_FILE = 8
KERNELBENCH = "kernelbench"  # a group, whose layers keep their layout and their batch
# Those of box_layers.txt whose peer, grid_sample, can be captured in a CUDA graph.
BOX_LAYERS = ("aerial_head*", "text_crops", "scan_head*", "video_tubes")
# Drivers may ask for any of these, and they must all come from one glibc.
LIBC_PARTS = ("libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1")


@dataclass(frozen=True)
class Kernel:
    problem: str
    schedule: str = ""
    boxes: int = 0


@dataclass(frozen=True)
class Candidate:
    """A layer in one layout. Each timed kernel comes with a small one for the reference."""

    layer: layers.Layer
    problem: Problem
    pairs: list[tuple[Kernel, Kernel]]


class Packer:
    """Speaks to poolgen-pack."""

    def __init__(self, build: Path, target: str) -> None:
        self.program, self.target = build / "bin/poolgen-pack", target
        self.runner = build / "libexec/poolgen" / RUNNER
        self.runtime = build / "lib/libpoolgen_runtime.a"
        for path in (self.program, self.runner, self.runtime):
            if not path.exists():
                raise BadInputError(f"{path} is missing; tools/dev gpu-bundle builds it")

    def ask(self, action: str, kernels: Sequence[Kernel], *paths: Path) -> list[tuple[str, str]]:
        lines = "".join(
            f"{k.problem}\t{' '.join(k.schedule.split())}\t{k.boxes}\n" for k in kernels
        )
        words = [str(word) for word in (self.program, action, self.target, *paths)]
        result = subprocess.run(words, input=lines, capture_output=True, text=True, check=False)
        if result.returncode:
            raise ToolError(result.stderr.strip() or f"{self.program} crashed")
        return [line.partition("\t")[::2] for line in result.stdout.split("\n")[:-1]]

    def choose(self, problem: str, schedule: str = "") -> tuple[str, str]:
        return self.ask("choose", [Kernel(problem, schedule)])[0]


def with_batch(problem: Problem, batch: int) -> Problem:
    """An ROI operator's work goes by its boxes, so it keeps its images."""
    return problem if problem.is_roi else replace(problem, shape=(batch, *problem.shape[1:]))


def timed_problems(layer: layers.Layer, batch: int) -> list[Problem]:
    if layer.group == KERNELBENCH:
        return [layer.problem]
    return [replace(with_batch(layer.problem, batch), channels_last=last) for last in (False, True)]


def verified_problem(layer: layers.Layer, problem: Problem) -> Problem:
    """One image of KernelBench's would take the reference minutes, so it loses planes too."""
    batch, channels, *spatial = problem.shape
    if layer.group == KERNELBENCH:
        channels = max(min(channels, VERIFIED_ELEMENTS // math.prod(spatial)), 1)
    images = 2 if 2 * channels * math.prod(spatial) <= VERIFIED_ELEMENTS else 1
    return replace(problem, shape=(min(images, batch), channels, *spatial))


def pair_up(packer: Packer, problem: Problem, small: str, schedule: str) -> tuple[Kernel, Kernel]:
    verdict, small_schedule = packer.choose(small, schedule)
    if verdict != "ok":  # its ranges depend on the batch, so only the timed kernel itself will do
        small, small_schedule = problem.line(), schedule
    return Kernel(problem.line(), schedule, problem.boxes), Kernel(small, small_schedule)


def find_candidates(
    packer: Packer, chosen: Sequence[layers.Layer], variants: Sequence[str], bundle: Bundle
) -> list[Candidate]:
    found: dict[Problem, Candidate] = {}
    refusals: dict[str, str] = {}
    used: set[str] = set()
    for layer in chosen:
        verdict, detail = packer.choose(layer.problem.line())
        if verdict == "invalid":
            raise BadInputError(f"{layer.origin}: {detail}")
        for problem in timed_problems(layer, bundle.batch):
            verdict, detail = packer.choose(problem.line())
            if problem in found:
                verdict, detail = "", f"at this batch it is {found[problem].layer.name}"
            if verdict != "ok":
                bundle.left_out[f"{layer.name} {problem.layout}"] = detail
                continue
            schedules = [detail]
            for variant in variants:
                verdict, detail = packer.choose(problem.line(), variant)
                if verdict == "ok":
                    used.add(variant)
                    schedules.append(detail)
                else:
                    refusals.setdefault(variant, f"for {layer.name}: {detail}")
            small = verified_problem(layer, problem).line()
            pairs = [pair_up(packer, problem, small, each) for each in dict.fromkeys(schedules)]
            found[problem] = Candidate(layer, problem, pairs)
    for variant in refusals.keys() - used:
        raise BadInputError(f'--schedule "{variant}" suits none of the layers; {refusals[variant]}')
    return list(found.values())


def random_kernels(packer: Packer, count: int, seed: int, bundle: Bundle) -> list[Kernel]:
    lines = run(packer.program, "random", str(count), str(seed)).splitlines()
    answers = zip(lines, packer.ask("choose", [Kernel(line) for line in lines]), strict=True)
    kernels = [Kernel(line, schedule) for line, (verdict, schedule) in answers if verdict == "ok"]
    if missing := len(lines) - len(kernels):
        bundle.left_out[f"{missing} random problems"] = f"not supported on {bundle.target}"
    return kernels


def add_estimates(packer: Packer, row: Row, kernels: Sequence[Kernel]) -> None:
    for name, (verdict, detail) in zip(row.kernels, packer.ask("estimate", kernels), strict=True):
        if verdict != "ok":
            note(f"warning: {row.title} has no estimate: {detail}")
            continue
        seconds, size = detail.split()
        row.estimates[name], row.bytes = float(seconds), int(size)


def write_kernels(
    packer: Packer, candidates: list[Candidate], random: list[Kernel], bundle: Bundle, folder: Path
) -> None:
    paired = [kernel for each in candidates for pair in each.pairs for kernel in pair]
    kernels = list(dict.fromkeys(paired + random))
    if not kernels:
        raise BadInputError(f"no layer is left; the first: {next(iter(bundle.left_out.values()))}")
    note(f"Compiling {len(kernels)} kernels for {bundle.target}")
    answers = zip(kernels, packer.ask("compile", kernels), strict=True)
    broken = {kernel: why for kernel, (verdict, why) in answers if verdict != "ok"}
    bundle.not_compiled = {f"{k.problem} ({k.schedule})": why for k, why in broken.items()}
    (folder / "jobs").mkdir()

    def add_checks(layer: str, group: Sequence[Kernel]) -> None:
        jobs = f"jobs/verify-{len(bundle.checks):04}"
        packer.ask("verify", group, folder / jobs)
        bundle.checks += [Check(layer, kernel.problem, kernel.schedule, jobs) for kernel in group]

    timed: list[Kernel] = []
    for each in candidates:
        pairs = [pair for pair in each.pairs if broken.keys().isdisjoint(pair)]
        if each.pairs[0] not in pairs:
            continue
        add_checks(each.layer.name, [small for _, small in pairs])
        jobs, rivals = f"jobs/bench-{len(bundle.rows):04}", [large for large, _ in pairs]
        packer.ask("bench", rivals, folder / jobs)
        names = {f"poolgen/{k.schedule}": f"k{i}" for i, k in enumerate(rivals, len(timed))}
        bundle.rows.append(Row(each.layer.name, each.layer.group, each.problem, jobs, names))
        if bundle.target == "cuda":
            add_estimates(packer, bundle.rows[-1], rivals)
        timed += rivals
    random = [kernel for kernel in random if kernel not in broken]
    for start in range(0, len(random), RANDOM_PROBLEMS_PER_FILE):
        add_checks("random", random[start : start + RANDOM_PROBLEMS_PER_FILE])
    if timed:
        link_library(packer, timed, folder / LIBRARY)


def link_library(packer: Packer, kernels: Sequence[Kernel], path: Path) -> None:
    """It names no C library and so no version of one, and takes whichever Python has loaded."""
    with tempfile.TemporaryDirectory() as scratch:
        packer.ask("archive", kernels, Path(scratch))
        archives = (Path(scratch, "libtimed.a"), packer.runtime)
        whole = ("-Wl,--whole-archive", *archives, "-Wl,--no-whole-archive")
        run("cc", "-shared", "-s", "-nodefaultlibs", *whole, "-lgcc", "-o", path)


def copy_programs(packer: Packer, folder: Path) -> None:
    here = Path(__file__).parent
    shutil.copy(here / "run", folder)
    shutil.copy(packer.runner, folder)
    for package in (here, here.with_name("peers"), ROOT / "tools/python/poolgen"):
        (folder / "python" / package.name).mkdir(parents=True)
        for source in package.glob("*.py"):
            shutil.copy(source, folder / "python" / package.name)
    loaded = run("ldd", packer.runner)
    libc = re.search(r"libc\.so\.6 => (/\S+)", loaded)
    loader = re.search(r"(/\S+/ld-linux\S+)", loaded)
    if libc and loader:
        (folder / LIBC).mkdir()
        shutil.copy(loader[1], folder / LIBC / "ld.so")
        for name in LIBC_PARTS:
            shutil.copy(Path(libc[1]).with_name(name), folder / LIBC)


def checked_size(folder: Path) -> int:
    size = sum(path.stat().st_size for path in folder.rglob("*"))
    if size >= MOST_BYTES:
        raise BadInputError(
            f"the bundle would take {size / 2**20:.1f} MiB, and must stay under "
            f"{MOST_BYTES >> 20}; choose fewer layers, schedules or random problems"
        )
    return size


def count(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**31:
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 up, not '{text}'")
    return int(text)


def read_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev gpu-bundle", __doc__)
    add = parser.add_argument
    add("--target", type=str.lower, choices=("cuda", "opencl"), default="cuda")
    add("--out", type=Path, default=ROOT / "build/gpu-bundle", metavar="DIR", help="the folder")
    add("--layers", type=Path, metavar="FILE", help="a layer list, in place of the usual ones")
    command.add_list(parser, "--group", "GROUP", "only these groups of the list")
    command.add_list(parser, "--only", "NAME", "only these layers; * and ? are wildcards")
    add("--batch", type=command.positive, default=32, metavar="N", help="of timed layers (32)")
    add("--schedule", action="append", default=[], metavar="TEXT", help="also try this; repeatable")
    add("--random", type=count, default=4, metavar="N", help="random problems of each family (4)")
    add("--seed", type=count, default=1, metavar="N", help="of the random problems (1)")
    return parser.parse_args()


def listed_layers(options: argparse.Namespace) -> list[layers.Layer]:
    """With OpenCL, PyTorch runs on the CPU, where KernelBench's tensors are too large."""
    listed = layers.read_layers(options.layers or layers.DEFAULT_LIST)
    if options.layers is None:
        listed += layers.select(layers.read_layers(layers.BOX_LIST), [], BOX_LAYERS)
    if options.layers is None and options.target == "cuda":
        listed += layers.read_layers(Path(__file__).with_name("kernelbench.txt"))
    return listed


def main() -> bool:
    options = read_options()
    out: Path = options.out.resolve()
    if out.exists() and not (out / CONTENTS).exists() and (out.is_file() or any(out.iterdir())):
        raise BadInputError(f"{out} is not a bundle, so it is not replaced; give another --out")
    chosen = layers.select(listed_layers(options), options.group, options.only)
    packer = Packer(options.build.resolve(), options.target)
    bundle = Bundle(options.target, options.batch)
    candidates = find_candidates(packer, chosen, options.schedule, bundle)
    random = random_kernels(packer, options.random, options.seed, bundle)

    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        folder = Path(scratch, "new")
        folder.mkdir()
        write_kernels(packer, candidates, random, bundle, folder)
        copy_programs(packer, folder)
        bundle.save(folder / CONTENTS)
        size = checked_size(folder)
        if out.exists():
            for path in out.glob("*.json"):  # results may have cost scarce time on a card
                if path.name != CONTENTS:
                    shutil.copy2(path, folder)
            out.rename(Path(scratch, "old"))
        folder.rename(out)

    for name, why in bundle.left_out.items():
        print(f"left out: {name}: {why}")
    for name, why in bundle.not_compiled.items():
        print(f"DID NOT COMPILE: {name}: {why}")
    print(
        f"{out}: {size / 2**20:.1f} MiB, {len(bundle.checks)} kernels to verify and "
        f"{len(bundle.rows)} rows to time. Carry it to the GPU and run: sh {out.name}/run"
    )
    return not bundle.not_compiled


if __name__ == "__main__":
    command.exit_with(main)
