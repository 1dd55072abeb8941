"""Keeps the worker going. A crash, a hang or a spoilt GPU context costs one contender on one row.

The worker reads a list of tasks, and prints one JSON object a line: see worker.py.
"""

import contextlib
import json
import os
import select
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import IO, Any

from gpu_bundle.contents import FAILED, Bundle, Entry, Row
from peers.toolchain import note

HANG_SECONDS = 90.0
START_FACTOR = 3  # importing PyTorch from a cold disk can take minutes
MOST_LOSSES = 3  # after so many workers, a peer's way is no longer tried


def _events(pipe: IO[bytes], deadline: float) -> Iterator[dict[str, Any]]:
    """Ends with an error event unless the deadline passes first."""
    pending, patience = b"", START_FACTOR * HANG_SECONDS
    while (left := deadline - time.monotonic()) > 0:
        if not select.select([pipe], [], [], min(left, patience))[0]:
            if left > patience:
                yield {"error": f"hung for {patience:.0f} seconds"}
            return
        if not (chunk := os.read(pipe.fileno(), 1 << 16)):
            yield {"error": "crashed"}
            return
        patience = HANG_SECONDS
        *lines, pending = (pending + chunk).split(b"\n")
        yield from map(json.loads, lines)


class Supervisor:
    def __init__(self, bundle: Bundle, worker: Sequence[str], save: Callable[[], None]) -> None:
        self._bundle, self._worker, self._save = bundle, worker, save
        self._waiting = list(bundle.rows)
        self._losses: dict[str, list[Entry]] = {}

    def compare(self, deadline: float) -> None:
        while self._waiting and time.monotonic() < deadline:
            with subprocess.Popen(
                self._worker, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            ) as worker:
                assert worker.stdin and worker.stdout
                try:
                    with contextlib.suppress(BrokenPipeError):
                        worker.stdin.write(
                            json.dumps(list(map(self._task, self._waiting))).encode()
                        )
                    worker.stdin.close()
                    self._follow(_events(worker.stdout, deadline))
                finally:
                    worker.kill()
            self._save()

    def _task(self, row: Row) -> dict[str, Any]:
        hopeless = {
            name: lost[-1] for name, lost in self._losses.items() if lost[MOST_LOSSES - 1 :]
        }
        known = {name: asdict(entry) for name, entry in (hopeless | row.entries).items()}
        return {"jobs": row.jobs, "known": known}

    def _follow(self, events: Iterator[dict[str, Any]]) -> None:
        step, contender = "starting", ""
        for event in events:
            if "error" in event:
                self._blame(step, contender, event["error"])
                return
            if "machine" in event:
                self._bundle.machine |= event["machine"]
            elif "step" in event:
                step, contender = event["step"], event["contender"]
            else:
                row = self._waiting.pop(0)
                row.bytes, row.message = event["bytes"], event["message"]
                row.entries = {name: Entry(**entry) for name, entry in event["entries"].items()}
                self._save()
                note(f"Timed {row.title}")
                if not self._waiting:
                    return

    def _blame(self, step: str, contender: str, error: str) -> None:
        message = f"while {step}: {error}"
        if step == "starting":
            self._bundle.machine["peers"] = f"left out ({error})"
            self._waiting.clear()
            note(f"warning: the peers are left out: {error}")
            return
        row = self._waiting[0]
        note(f"warning: {row.title}: {contender or 'the comparison'} failed {message}")
        if not contender:
            row.entries, row.message = {}, message
            if step == "timing":  # the contenders took turns, so poolgen may be at fault
                row.entries = dict.fromkeys(row.kernels, Entry(FAILED, message))
            self._waiting.pop(0)
            return
        # What only failed to be captured is timed again without a graph.
        again = step == "capturing" and contender not in row.entries
        entry = Entry(message=message, capture=FAILED) if again else Entry(FAILED, message)
        row.entries[contender] = entry
        if contender not in row.kernels:
            self._losses.setdefault(contender, []).append(entry)
