"""Timing, with clocks that stand in for contenders, and the tables made of its results."""

import tempfile
import unittest
from collections import Counter
from pathlib import Path

from peers import count_report, report, timing
from peers.chart import speedup_chart
from peers.errors import BadInputError
from peers.page import rewrite_section


def row(name: str, own: float, peer: float, group: str = "core", op: str = "max") -> report.Row:
    seconds = {"poolgen": own, "stream": 1e-6, "torch/pool": 1, "ort/a": 2 * peer, "ort/b": peer}
    return report.Row(name, group, "nchw", op, seconds=seconds)


def verdicts(*rows: report.Row) -> list[str]:
    return [goal.verdict.strip("*") for goal in report.goals(rows)]


class TimingTest(unittest.TestCase):
    def test_contenders_take_turns_and_hopeless_peers_drop_out(self) -> None:
        turns: list[str] = []

        def clock(name: str, seconds: float) -> timing.Timer:
            def timer(repeats: int) -> float:
                turns.append(name)
                return repeats * seconds * (1 if turns.count(name) == 2 else 1.5)

            return timer

        times = {"poolgen": 1.0, "near": 0.12, "best": 0.05, "far": 0.5}
        timers = {name: clock(name, seconds) for name, seconds in times.items()}
        least = timing.least_times(timers, ["near", "best", "far"], budget=0)
        self.assertEqual(least, times | {"far": 0.75})
        self.assertEqual(turns[:7], [*times, "poolgen", "near", "best"])
        self.assertEqual(Counter(turns), {"poolgen": 3, "near": 3, "best": 3, "far": 1})

    def test_short_calls_are_batched(self) -> None:
        least = timing.least_times({"quick": lambda repeats: 1e-5 + repeats * 1e-6}, [], budget=1)
        self.assertAlmostEqual(least["quick"] * 1e6, 1.01, places=3)  # 10 µs over 1,000 calls


class ReportTest(unittest.TestCase):
    def test_the_speedup_is_over_the_best_setting_of_the_best_peer(self) -> None:
        rows = [row("a", 1e-5, 2e-5), row("b", 1e-4, 8e-4)]
        text = report.markdown("", rows, [])
        self.assertIn("| a | nchw | 10.0 | 1.0 | 1000000 | 20.0 | - | - | ort/b | 2.00 |", text)
        self.assertIn("| core | 2 | 4.00 | - | 4.00 | 31.62 |", text)

    def test_goals(self) -> None:
        fast = row("fast", 1e-5, 9e-5)
        self.assertEqual(verdicts(fast, row("b", 1.09e-5, 1e-5)), ["met", "met"])
        self.assertEqual(verdicts(fast, row("b", 1.11e-5, 1e-5)), ["met", "missed"])
        self.assertEqual(verdicts(row("a", 1e-5, 2.4e-5)), ["missed", "met"])
        self.assertEqual(verdicts(row("near_stream", 2e-6, 3e-6)), ["met", "met"])
        self.assertEqual(verdicts(row("a", 1e-5, 9e-5, op="roi_align")), ["met", "met", "missed"])
        self.assertEqual(verdicts(row("a", 1e-6, 2.9e-6, "training")), ["missed", "met"])

    def test_stretch_goals(self) -> None:
        small, large = row("small", 1.2e-6, 6e-6), row("large", 4.1e-6, 9e-5)
        small.window, large.window = 3, 13
        goals = report.stretch_goals([small, large, row("roi", 1e-5, 1.9e-4, op="roi_align")])
        self.assertEqual(
            [goal.verdict.strip("*") for goal in goals], ["met", "met", "met", "missed", "missed"]
        )
        self.assertEqual(goals[3].measured, "4.10 (large nchw)")

    def test_the_chart_places_each_layer_by_its_speedup(self) -> None:
        chart = speedup_chart([row("a<b", 1e-5, 1e-5), row("c", 1e-5, 4e-5)])
        self.assertIn(">a&lt;b</text>", chart)
        self.assertIn('<circle cx="190" cy="56"', chart)
        self.assertIn('<circle cx="710" cy="70"', chart)

    def test_a_wrong_result_is_loud_and_does_not_count(self) -> None:
        wrong = row("wrong", 1e-9, 1e-3)
        del wrong.seconds["poolgen"]
        wrong.failures["poolgen"] = "MISMATCH"
        rows = [row("right", 1e-5, 4e-5), wrong]
        self.assertAlmostEqual(report.mean_speedup(rows) or 0, 4)
        self.assertEqual(verdicts(*rows), ["incomplete", "incomplete"])
        text = report.markdown("", rows, [])
        self.assertIn("| wrong | nchw | **FAILED** |", text)
        self.assertIn("- wrong nchw, poolgen: MISMATCH", text)

    def test_only_xnnpack_decides_the_instruction_goal(self) -> None:
        ahead = count_report.CountRow("a", "", {"poolgen": 100, "XNNPACK": 400})
        plain = count_report.CountRow("b", "", {"poolgen": 100, "plain loop": 50})
        level = count_report.CountRow("c", "", {"poolgen": 100, "XNNPACK": 100})
        failed = count_report.CountRow("d", "", {"XNNPACK": 100}, {"poolgen": "MISMATCH"})
        self.assertRegex(count_report.verdict([ahead, plain]), "met.* 4.00")
        self.assertRegex(count_report.verdict([ahead, level]), r"missed\*\* on c.* 2.00")
        self.assertIn("incomplete", count_report.verdict([ahead, failed]))


class PageTest(unittest.TestCase):
    def test_only_the_marked_section_is_rewritten(self) -> None:
        text = "a\n<!-- begin t -->\n{}\n<!-- end t -->\n<!-- begin u -->\n<!-- end u -->\n"
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            page.write_text(text.format("old"))
            rewrite_section(page, "t", r"new \1")
            with self.assertRaisesRegex(BadInputError, "<!-- begin v -->"):
                rewrite_section(page, "v", "lost")
            self.assertEqual(page.read_text(), text.format(r"new \1"))
            self.assertEqual(list(Path(folder).iterdir()), [page])
