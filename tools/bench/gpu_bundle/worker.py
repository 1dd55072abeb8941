"""The process that holds PyTorch and the device. supervisor.py starts it, and again if it ends.

For each row it reports every step as it begins, then the machine, and last the row's entries.
"""

import json
import os
import sys
import traceback
import types
from dataclasses import asdict
from pathlib import Path

from gpu_bundle.contents import Bundle, Entry

_output = sys.stdout


def send(**event: object) -> None:
    print(json.dumps(event), file=_output, flush=True)


def do_without_a_missing_torchvision() -> None:
    """Only the ROI operators need it, though the module that spells all operators imports it."""
    try:
        import torchvision  # noqa: F401
    except Exception as error:  # one built for another PyTorch raises all sorts
        sys.modules["torchvision"] = types.ModuleType("torchvision")
        vars(sys.modules["torchvision"])["__version__"] = f"left out ({error})"


def work(folder: Path) -> None:
    tasks = json.load(sys.stdin)
    do_without_a_missing_torchvision()
    from gpu_bundle.comparison import Comparison

    bundle = Bundle.load(folder)
    comparison = Comparison(folder, bundle.target, lambda step, who: send(step=step, contender=who))
    rows = {row.jobs: row for row in bundle.rows}
    for task in tasks:
        row = rows[task["jobs"]]
        comparison.fill(row, {name: Entry(**entry) for name, entry in task["known"].items()})
        send(machine=comparison.machine)
        send(**asdict(row))


if __name__ == "__main__":
    _output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what a library prints must not get among the events
    try:
        work(Path(sys.argv[1]))
    except Exception as error:
        if not isinstance(error, ImportError):
            traceback.print_exc(limit=-3)
        first_line = str(error).strip().partition("\n")[0]
        send(error=f"{type(error).__name__}: {first_line}")
