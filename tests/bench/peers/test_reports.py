"""Timing, with clocks that stand in for contenders, and the tables made of its results."""

import shutil
import tempfile
import unittest
from collections import Counter
from dataclasses import replace
from pathlib import Path

from peers import page, report, timing
from peers.chart import chart
from peers.errors import BadInputError
from peers.results import Results, Row
from peers.toolchain import ROOT


def row(name: str, own: float, peer: float, group: str = "core") -> Row:
    costs = {"poolgen": own, "stream": 1e-6, "torch/pool": 1, "ort/a": 2 * peer, "ort/b": peer}
    return Row(name, group, "nchw", "max", costs=costs)


def results(*rows: Row, comparison: str = "peers") -> Results:
    return Results(comparison, "list", "Chip", "host", "build", rows=list(rows))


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
        text = report.markdown(results(row("a", 1e-5, 2e-5), row("b", 1e-4, 8e-4, "types")))
        self.assertIn("| a | nchw | 10.0 | 1.0 | 1000000 | 20.0 | 2.00 | 10.00 | `max` |", text)
        self.assertIn("peer | 2 of list | 4.00 | - | **4.00** | 2.00 (a nchw) |", text)
        self.assertIn("loop's | 2 of list | 31.62 | - | **31.62** | 100.00 (b nchw) |", text)
        self.assertIn("| 1 of types | 8.00 |", text)

    def test_a_volume_is_compared_with_a_plane_sample_for_sample(self) -> None:
        volume = Row("a", "volumes", "ncdhw", "roi_align", costs={"poolgen": 12.0, "one slice": 1})
        volume.samples = {"poolgen": 800, "one slice": 100}
        stored = Results.from_json(results(volume, comparison="boxes").to_json())
        figures = {figure.name: figure.of(stored.rows[0]) for figure in stored.figures}
        self.assertEqual(figures, {"time for a sample, 3-D / 2-D on one slice": 1.5})

    def test_figures_of_growth(self) -> None:
        batch = {"as listed": 1.0, "ten times": 24, "stream": 1, "stream, ten times": 20}
        windows = {"13 wide": 2.0, "19 wide": 2, "25 wide": 3, "31 wide": 2}
        for what, costs, value in (("batch", batch, 1.2), ("windows", windows, 1.5)):
            grown = results(Row("a", "core", "nchw", "max", 0, costs), comparison=f"scaling {what}")
            self.assertEqual([figure.of(grown.rows[0]) for figure in grown.figures], [value])

    def test_the_chart_places_each_layer_by_its_figure(self) -> None:
        picture = chart(results(row("a<b", 1e-5, 1e-5), row("c", 1e-5, 4e-5)))
        self.assertIn(">a&lt;b</text>", picture)
        self.assertIn('<circle cx="160" cy="68"', picture)
        self.assertIn('<circle cx="480" cy="81"', picture)

    def test_a_wrong_result_is_loud_and_does_not_count(self) -> None:
        wrong = row("wrong", 1e-9, 1e-3)
        del wrong.costs["poolgen"]
        wrong.failures["poolgen"] = "MISMATCH"
        text = report.markdown(results(row("right", 1e-5, 4e-5), wrong))
        self.assertIn("| 1 of list | 4.00 |", text)
        self.assertIn("| wrong | nchw | **FAILED** |", text)
        self.assertIn("- wrong nchw, poolgen: MISMATCH", text)


class PageTest(unittest.TestCase):
    TEXT = "a\n<!-- begin t u -->\n{}\n<!-- end t u -->\n<!-- begin v -->\nv\n<!-- end v -->\n"

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.page, self.data = Path(folder.name, "page.md"), Path(folder.name, "page.json")
        self.page.write_text(self.TEXT.format("old"))

    def test_only_the_block_with_data_is_rewritten(self) -> None:
        measured = results(row(r"\1", 1e-5, 2e-5))
        page.store(self.page, "u", measured)
        page.redraw(self.page)
        self.assertEqual(page.read_data(self.data), {"u": measured})
        self.assertEqual(self.page.read_text(), self.TEXT.format(report.summary([measured])))

    def test_older_rows_stay_only_beside_those_of_the_same_build(self) -> None:
        first, second, again = row("a", 1, 2), row("b", 1, 3), row("a", 1, 4)
        for measured in (first, second, again):
            page.store(self.page, "t", results(measured))
        self.assertEqual(page.read_data(self.data)["t"].rows, [again, second])
        page.store(self.page, "t", replace(results(first), build="another"))
        self.assertEqual(page.read_data(self.data)["t"].rows, [first])

    def test_a_missing_block_and_foreign_data_are_refused(self) -> None:
        with self.assertRaisesRegex(BadInputError, "<!-- begin w -->"):
            page.check(self.page, "w")
        self.data.write_text('{"name": "something else"}')
        with self.assertRaisesRegex(BadInputError, "does not hold the benchmark's results"):
            page.check(self.page, "t")

    def test_the_manuals_tables_and_charts_are_those_of_its_data(self) -> None:
        files = list((ROOT / "docs").glob("performance.*"))
        copies = [Path(shutil.copy(file, self.page.parent)) for file in files]
        page.redraw(self.page.with_name("performance.md"))
        for file, copy in zip(files, copies, strict=True):
            self.assertEqual(file.read_bytes(), copy.read_bytes(), "run tools/dev peers redraw")
