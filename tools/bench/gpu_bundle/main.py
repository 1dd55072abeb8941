"""Verifies this folder's kernels, and times them beside PyTorch, cuDNN and a device copy.

The exit status is 0 if every kernel ran and was right, whatever its speed, and 1 if not.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import groupby
from pathlib import Path

from gpu_bundle import capacity, report
from gpu_bundle.contents import NOT_RUN, PASSED, Bundle
from gpu_bundle.runner import Runner
from gpu_bundle.supervisor import Supervisor
from peers import command, layers
from peers.problem import Problem
from peers.toolchain import note

FOLDER = Path(__file__).resolve().parents[2]
MOST_RUNNERS = 8  # each holds a context on the device


def duration(text: str) -> float:
    if not 0 < float(text) <= 86400:
        raise argparse.ArgumentTypeError(f"expected a number above 0, up to 86400, not '{text}'")
    return float(text)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("sh run", description=__doc__)
    add = parser.add_argument
    add("--seconds", type=duration, default=480, metavar="S", help="limit of the whole run (480)")
    add("--out", type=Path, default=Path("gpu-results.json"), metavar="FILE", help="for the JSON")
    command.add_list(parser, "--only", "NAME", "only these layers, or random; * is a wildcard")
    add("--no-peers", action="store_true", help="leave PyTorch alone, and time with the runner")
    return parser.parse_args()


def keep_only(bundle: Bundle, patterns: list[str]) -> None:
    names = dict.fromkeys(check.layer for check in bundle.checks)
    known = [layers.Layer(name, "", Problem("", ()), "") for name in names]
    kept = {layer.name for layer in layers.select(known, [], patterns)}
    bundle.checks = [check for check in bundle.checks if check.layer in kept]
    bundle.rows = [row for row in bundle.rows if row.layer in kept]


def verify(bundle: Bundle, runner: Runner, deadline: float, save: Callable[[], None]) -> None:
    """The scalar reference takes most of the time, so several runners work at once."""
    files = [list(checks) for _, checks in groupby(bundle.checks, lambda check: check.jobs)]
    files = [checks for checks in files if any(check.outcome == NOT_RUN for check in checks)]
    if not files:
        return
    note(f"Verifying {sum(map(len, files))} kernels")
    with ThreadPoolExecutor(min(MOST_RUNNERS, len(os.sched_getaffinity(0)))) as pool:
        started = {pool.submit(runner.verify, checks, deadline): checks for checks in files}
        try:
            for future in as_completed(started):
                future.result()
                bundle.machine["device"] = runner.device
                save()
                for check in started[future]:
                    if check.outcome not in (PASSED, NOT_RUN):
                        note(f"FAILED {check.problem}: {check.message}")
        finally:
            pool.shutdown(cancel_futures=True)


def main() -> bool:
    options = read_options()
    deadline = time.monotonic() + options.seconds
    bundle = Bundle.load(FOLDER)
    if options.only:
        keep_only(bundle, options.only)
    if bundle.target == "cuda":
        capacity.leave_out_large_rows(bundle, capacity.cuda_memory())
    options.out.parent.mkdir(parents=True, exist_ok=True)

    def save() -> None:
        bundle.save(options.out, goals=report.goals(bundle), all_right=report.all_right(bundle))

    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(FOLDER, Path(scratch))
        # Verifying leaves half of the time for timing, and then takes up what that has left over.
        verify(bundle, runner, deadline - options.seconds / 2, save)
        if not options.no_peers:
            worker = [sys.executable, "-m", "gpu_bundle.worker", str(FOLDER)]
            Supervisor(bundle, worker, save).compare(deadline)
        for row in bundle.rows:
            if all(entry.outcome == NOT_RUN for entry in row.own()):
                runner.bench(row, deadline)
                save()
        verify(bundle, runner, deadline, save)
    save()
    print(report.text(bundle))
    note(f"The results are in {options.out}")
    return report.all_right(bundle)


if __name__ == "__main__":
    command.exit_with(main)
