"""The verdicts on growth and on tuning, from made-up times."""

import unittest

from peers import scaling_report, tuning
from peers.scaling_report import Point, Series


def series(name: str, *points: tuple[float, float, int]) -> Series:
    return Series(name, "nchw", "max", 0, [Point(*point) for point in points])


def goals(markdown: str) -> list[list[str]]:
    """Each goal's figure and verdict."""
    lines = markdown.split("\n\n")[-1].splitlines()[2:]
    return [[cell.strip(" *") for cell in line.split("|")[2:4]] for line in lines]


class ScalingTest(unittest.TestCase):
    def test_one_layer_that_threads_slow_down_misses_the_goal(self) -> None:
        rows = [series("a", (2, 1, 0), (1, 1, 0)), series("b", (1, 1, 0), (1.05, 1, 0))]
        self.assertEqual(goals(scaling_report.threads(rows)), [["1.05 (b nchw)", "met"]])
        rows.append(series("c", (1, 1, 0), (1.2, 1, 0)))
        self.assertEqual(goals(scaling_report.threads(rows)), [["1.20 (c nchw)", "missed"]])

    def test_growth_is_judged_against_the_streams_and_scratch_by_itself(self) -> None:
        grows_scratch = series("a", (1, 1, 64), (24, 20, 128))
        self.assertEqual(
            goals(scaling_report.batch([grows_scratch])),
            [["1.20 (a nchw)", "met"], ["a nchw", "missed"]],
        )
        grows_time = series("a", (1, 1, 64), (14, 10, 64))
        self.assertEqual(
            goals(scaling_report.batch([grows_time])),
            [["1.40 (a nchw)", "missed"], ["none does", "met"]],
        )

    def test_every_wider_window_counts(self) -> None:
        row = series("a", (2, 1, 0), (2, 1, 0), (3, 1, 0), (2, 1, 0))
        self.assertEqual(goals(scaling_report.windows([row])), [["1.50 (a nchw)", "missed"]])


class TuningTest(unittest.TestCase):
    def test_each_schedule_is_judged_against_the_next_by_the_geometric_mean(self) -> None:
        times = ([1.21, 1, 1], [1.21, 1.21, 1])
        rows = [tuning.Row("a", "nchw", "max", 0, [], seconds) for seconds in times]
        self.assertEqual(
            goals(tuning.markdown(rows, [30, 300])), [["1.10", "met"], ["1.10", "missed"]]
        )
