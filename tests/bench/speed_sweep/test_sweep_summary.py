"""The sweep's reports, from made-up times."""

import unittest

from peers.results import Results, Row
from peers.sweep_summary import has_failed, sweep_summary, worst_first


def row(number: int, field: str, costs: dict[str, float]) -> Row:
    return Row(str(number), field, "nchw", f"max number={number}", costs=costs)


def sweep(*rows: Row) -> Results:
    return Results("sweep", "seed 1", "Chip", "host", "build", rows=list(rows))


def figures(*rows: Row) -> dict[str, list[str]]:
    lines = sweep_summary(sweep(*rows)).split("\n\n")[0].splitlines()[2:]
    cells = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return {title: values for title, *values in cells}


class SummaryTest(unittest.TestCase):
    def setUp(self) -> None:
        self.level = row(0, "networks", {"fixed": 1, "dyn-size": 1.09, "ort/a": 1, "ort/b": 9})
        self.cliff = row(
            1, "images", {"fixed": 1, "dyn-strided": 8, "opencv/blur": 4, "tuned": 0.5}
        )
        self.pair = row(2, "windows", {"fixed": 6, "fixed narrow": 2, "fixed other": 12})

    def test_each_figure(self) -> None:
        self.pair.compile_seconds = {"fixed": 2, "fixed narrow": 8, "fixed other": 99}
        self.pair.scratch_bytes = {"fixed": 3 << 20, "fixed narrow": 0, "fixed other": 9 << 20}
        found = figures(self.level, self.cliff, self.pair)
        for title, values in {
            "speed-up over the best peer, fixed": ["2", "2.00", "1.00 (draw 0, fixed)"],
            "over 10% slower than the best peer, with `?` or strides": [
                *("2", "1 of them (50%)", "2.00 times as long (draw 1, dyn-strided)")
            ],
            "time with `?` or strides / fixed": ["2", "2.95", "8.00 (draw 1, dyn-strided)"],
            "speed-up over OpenCV on images, with `?` and strides": [
                *("1", "0.50", "0.50 (draw 1, dyn-strided)")
            ],
            "time with a window of 201 / of 15": ["1", "3.00", "3.00 (draw 2, fixed)"],
            "default schedule / a search's": ["1", "2.00", "2.00 (draw 1, fixed)"],
            "this build / the other": ["1", "0.50", "0.50 (draw 2, fixed)"],
            "seconds to compile a kernel": ["1", "4.00", "8.00 (draw 2, fixed narrow)"],
            "MiB of scratch for a thread, without ROI operators": ["1", "", "3.00 (draw 2, fixed)"],
        }.items():
            self.assertEqual(found[title], values, title)

    def test_a_kernel_that_was_stopped_gives_a_bound(self) -> None:
        self.cliff.cut_off["dyn-strided"] = 8
        self.assertEqual(
            figures(self.cliff)["time with `?` or strides / fixed"],
            ["1", ">8.00", ">8.00 (draw 1, dyn-strided)"],
        )
        self.assertIn("count at that limit: 1 dyn-strided.", sweep_summary(sweep(self.cliff)))

    def test_the_worst_come_first_and_failures_before_them(self) -> None:
        wrong = row(3, "boxes", {"fixed": 1})
        wrong.failures["dyn-all"] = "MISMATCH"
        self.level.failures["torch/pool"] = "MISMATCH"
        lines = worst_first(sweep(self.level, self.cliff, self.pair, wrong)).splitlines()[3:]
        self.assertEqual([line.split()[0] for line in lines], ["3", "1", "2", "0"])
        self.assertIn("FAILED", lines[0])
        self.assertEqual((has_failed(wrong), has_failed(self.level)), (True, False))
