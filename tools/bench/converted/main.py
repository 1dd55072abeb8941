"""Times models in ONNX Runtime before and after `poolgen convert`, and prints a row for each.

It fails if a conversion changes an output.
"""

import argparse
import importlib
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch

from converted.stages import STAGES, Feeds
from peers.toolchain import run, use_wheels
from poolgen import _install

TOLERANCE = 1e-4  # of an output's largest magnitude
LEAST_ROUNDS = 5


def load(model: Path, threads: int, library: Path | None = None) -> Any:
    onnxruntime = importlib.import_module("onnxruntime")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Otherwise one session's idle threads spin on into the other's turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if library:
        options.register_custom_ops_library(str(library))
    return onnxruntime.InferenceSession(model, options)


def check(name: str, sessions: list[Any], feeds: Feeds) -> None:
    before, after = (session.run(None, feeds) for session in sessions)
    for wanted, found in zip(before, after, strict=True):
        bound = TOLERANCE * abs(wanted.astype(float)).max(initial=0)
        if found.shape != wanted.shape or not np.allclose(found, wanted, 0, bound):
            raise SystemExit(f"{name}: the outputs differ")
        if not wanted.size:
            raise SystemExit(f"{name}: an output is empty, so there is nothing to compare")


def measure(sessions: list[Any], feeds: Feeds, seconds: float) -> list[float]:
    """The median milliseconds of each. They take turns, in one order and then in the other."""
    times: dict[Any, list[float]] = {session: [] for session in sessions}
    order, deadline = list(sessions), time.perf_counter() + seconds
    while len(times[order[0]]) < LEAST_ROUNDS or time.perf_counter() < deadline:
        for session in order:
            start = time.perf_counter()
            session.run(None, feeds)
            times[session].append(time.perf_counter() - start)
        order.reverse()
    return [1e3 * statistics.median(taken) for taken in times.values()]


def row_of(name: str, folder: Path, flags: argparse.Namespace) -> str:
    torch.manual_seed(0)
    model = folder / f"{name}.onnx" if name in STAGES else Path(name)
    feeds = STAGES[name](model) if name in STAGES else {}
    out = folder / "out"
    said = run(_install.command(), "convert", model, "--out", out, *flags.flag)
    verdicts = [line.split()[0] for line in said.splitlines()[:-1] if not line.startswith(" ")]
    is_whole = "whole feature pyramid" in said or "kept" not in verdicts
    if name in STAGES and not flags.flag and (not is_whole or said.count("replaced RoiAlign") > 1):
        raise SystemExit(f"{name} was not taken whole:\n{said}")

    stock = load(model, flags.threads)
    sessions = [stock, load(out / "model.onnx", flags.threads, out / "libpoolgen_ort.so")]
    feeds = feeds or {item.name: torch.rand(item.shape).numpy() for item in stock.get_inputs()}
    check(name, sessions, feeds)
    cells = [model.stem, f"{verdicts.count('replaced')} of {len(verdicts)}"]
    if flags.seconds:
        before, after = measure(sessions, feeds, flags.seconds)
        cells += [f"{before:.2f}", f"{after:.2f}", f"{before / after:.2f}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "models",
        nargs="*",
        default=list(STAGES),
        help=f"files with fixed f32 inputs, or any of {', '.join(STAGES)} (the default is these)",
    )
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=10, help="for a model; 0 only checks")
    parser.add_argument("--onnxruntime", default="1.24.2", metavar="VERSION")
    parser.add_argument("--flag", action="append", default=[], help="for convert: --flag=--all")
    flags = parser.parse_args()
    use_wheels(f"onnxruntime=={flags.onnxruntime}")
    print("| model | pools replaced | ms before | ms after | speed-up |\n|---|---|---|---|---|")
    for name in flags.models:
        with tempfile.TemporaryDirectory() as folder:
            print(row_of(name, Path(folder), flags), flush=True)


if __name__ == "__main__":
    main()
