"""What becomes of a worker that dies or hangs, and the verdicts on what it reports."""

import contextlib
import io
import sys
import time
import unittest
from unittest import mock

from gpu_bundle import report, supervisor
from gpu_bundle.contents import DIFFERS, FAILED, PASSED, Bundle, Entry, Row
from peers.layers import parse_problem

# Does ACTION at the STEP of CONTENDER, unless it is known to end there.
WORKER = """
import json, os, sys, time
step, contender, action = sys.argv[1:]
for task in json.load(sys.stdin):
    if contender not in task["known"]:
        print(json.dumps({"step": step, "contender": contender}), flush=True)
        exec(action)
    entries = {"poolgen/own": {"outcome": "passed"}} | task["known"]
    print(json.dumps({"bytes": 8, "message": "", "entries": entries}), flush=True)
"""


def row(name: str, kernel: int = 3, own: float = 1, **others: float) -> Row:
    problem = parse_problem(f"max shape=1x8x9x9 kernel={kernel}")
    entries = {f"{maker}/way": Entry(PASSED, seconds=took) for maker, took in others.items()}
    entries["poolgen/own"] = Entry(PASSED, seconds=own)
    return Row(name, "core", problem, name, {"poolgen/own": "k0"}, entries=entries)


def supervised(*trouble: str, rows: int = 2, seconds: float = 600) -> tuple[Bundle, str]:
    bundle = Bundle("cuda", 32, rows=[row(f"layer{number}") for number in range(rows)])
    for each in bundle.rows:
        each.entries = {}
    worker = [sys.executable, "-S", "-c", WORKER, *trouble]
    with contextlib.redirect_stderr(io.StringIO()) as said:
        supervisor.Supervisor(bundle, worker, lambda: None).compare(time.monotonic() + seconds)
    return bundle, said.getvalue()


class SupervisorTest(unittest.TestCase):
    def test_a_peer_that_keeps_crashing_is_dropped_and_the_rest_go_on(self) -> None:
        bundle, said = supervised("running", "cudnn/pool", "os._exit(1)", rows=5)
        self.assertEqual(said.count("warning"), supervisor.MOST_LOSSES)
        self.assertEqual({each.entries["cudnn/pool"].outcome for each in bundle.rows}, {FAILED})
        self.assertTrue(report.all_right(bundle))

    def test_a_plan_that_cannot_be_captured_fails_the_run(self) -> None:
        bundle, _ = supervised("capturing", "poolgen/own", "os._exit(1)")
        self.assertEqual([each.own()[0].capture for each in bundle.rows], [FAILED, FAILED])
        self.assertFalse(report.all_right(bundle))

    def test_a_hang_is_cut_short(self) -> None:
        hang = ("timing", "", "time.sleep(3600)")
        self.assertEqual(supervised(*hang, seconds=0.1)[0].rows[0].entries, {})
        with mock.patch.object(supervisor, "HANG_SECONDS", 0.1):
            self.assertIn("hung", supervised(*hang, rows=1)[1])


class ReportTest(unittest.TestCase):
    def test_goals(self) -> None:
        rows = [
            row("fast", copy=0.85, torch=1.01, cudnn=2),
            row("slow", copy=0.84, torchvision=1, cudnn=0.5),
            row("wide", kernel=5, copy=0.1, torch=2),
            row("wrong", own=0.1, copy=1, torch=1, cudnn=1),
        ]
        rows[1].entries["cudnn/way"].outcome = DIFFERS
        rows[3].own()[0].outcome = FAILED
        bundle = Bundle("cuda", 32, rows=rows)
        verdicts = [
            [" ".join(titles).replace(" nchw", "") for titles in goal.values()]
            for goal in report.goals(bundle).values()
        ]
        self.assertEqual(verdicts[0], ["fast", "slow", "wrong"])
        self.assertEqual(verdicts[1], ["fast wide", "slow", "wrong"])
        self.assertEqual(verdicts[2], ["fast", "slow", "wide wrong"])
        self.assertRegex(report.text(bundle), r"slow nchw .* 84%! .* 1\.00! .*\? +0\.50!")

    def test_pytorch_on_the_cpu_is_no_rival_to_opencl(self) -> None:
        self.assertEqual(len(report.goals(Bundle("opencl", 32, rows=[row("a", torch=9)]))), 1)
