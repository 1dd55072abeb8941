"""The tables and goals of scaling.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from peers.page import table
from peers.report import Goal, ceiling_goal, goal_table, microseconds, problem_cell

WINDOWS = (13, 19, 25, 31)
NOISE = 1.1  # what "no slower" allows


@dataclass(frozen=True)
class Point:
    seconds: float
    stream_seconds: float  # on one thread
    scratch_bytes: int


@dataclass(frozen=True)
class Series:
    """One layer in one layout, as listed and then grown."""

    layer: str
    layout: str
    problem: str
    boxes: int
    points: list[Point]

    @property
    def name(self) -> str:
        return f"{self.layer} {self.layout}"

    @property
    def growth(self) -> float:
        """The longest of the later times, over the first."""
        return max(point.seconds for point in self.points[1:]) / self.points[0].seconds

    @property
    def stream_growth(self) -> float:
        return self.points[-1].stream_seconds / self.points[0].stream_seconds


def _markdown(
    rows: Sequence[Series],
    times: Sequence[str],
    figures: dict[str, Callable[[Series], str]],
    goals: Sequence[Goal],
) -> str:
    cells = (
        [
            *(row.layer, row.layout),
            *(microseconds(point.seconds) for point in row.points),
            *(figure(row) for figure in figures.values()),
            problem_cell(row.problem, row.boxes),
        ]
        for row in rows
    )
    heading = ["layer", "layout", *(f"{name}, µs" for name in times), *figures, "problem"]
    return f"{table(heading, cells)}\n\n{goal_table(goals)}"


def _growth(row: Series) -> str:
    return f"{row.growth:.2f}"


def threads(rows: Sequence[Series]) -> str:
    ratios = {row.name: row.growth for row in rows}
    goal = ceiling_goal("two threads: no layer over 10% slower than on one", ratios, NOISE)
    return _markdown(rows, ["1 thread", "2 threads"], {"2 / 1": _growth}, [goal])


def batch(rows: Sequence[Series]) -> str:
    ratios = {row.name: row.growth / row.stream_growth for row in rows}
    grown = [row.name for row in rows if row.points[1].scratch_bytes > row.points[0].scratch_bytes]
    goals = [
        ceiling_goal("time grows within 1.3 times as much as the stream's", ratios, 1.3),
        Goal.judged("scratch does not grow", ", ".join(grown) or "none does", not grown),
    ]
    figures: dict[str, Callable[[Series], str]] = {
        "growth": _growth,
        "stream's growth": lambda row: f"{row.stream_growth:.2f}",
        "scratch, bytes": lambda row: " to ".join(str(p.scratch_bytes) for p in row.points),
    }
    return _markdown(rows, ["as listed", "ten times"], figures, goals)


def windows(rows: Sequence[Series]) -> str:
    ratios = {row.name: row.growth for row in rows}
    goal = ceiling_goal("wider windows: none over 10% slower than 13", ratios, NOISE)
    figures: dict[str, Callable[[Series], str]] = {
        "stream, µs": lambda row: microseconds(row.points[0].stream_seconds),
        "slowest / 13": _growth,
    }
    return _markdown(rows, [f"{size} wide" for size in WINDOWS], figures, [goal])
