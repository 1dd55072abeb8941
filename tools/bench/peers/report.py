"""Turns the benchmark's times into tables: the layers, their means, and the project's goals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean

from peers.page import failure_list, table

PEERS = ("torch", "ort", "onednn", "xnnpack")
FAMILY_GROUPS = ("types", "training", "other")


@dataclass
class Row:
    """One layer in one layout. Contenders are "poolgen", "stream", and "PEER/SETTING"."""

    layer: str
    group: str
    layout: str
    problem: str
    schedule: str = ""
    seconds: dict[str, float] = field(default_factory=dict)  # only of those that were right
    failures: dict[str, str] = field(default_factory=dict)
    boxes: int = 0
    window: int | None = None  # its longest side; 0 if global, and none if it has no fixed size

    @property
    def channels_first(self) -> bool:
        return self.layout.startswith("nc")

    def peer_seconds(self, peer: str) -> float | None:
        times = (time for name, time in self.seconds.items() if name.startswith(f"{peer}/"))
        return min(times, default=None)

    @property
    def best_peer(self) -> str | None:
        names = (name for name in self.seconds if "/" in name)
        return min(names, key=self.seconds.__getitem__, default=None)

    @property
    def speedup(self) -> float | None:
        if self.best_peer is None or "poolgen" not in self.seconds:
            return None
        return self.seconds[self.best_peer] / self.seconds["poolgen"]

    @property
    def over_stream(self) -> float | None:
        if "poolgen" not in self.seconds:
            return None
        return self.seconds["poolgen"] / self.seconds["stream"]


def _ratio(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def microseconds(seconds: float) -> str:
    return f"{seconds * 1e6:.{2 if seconds < 1e-6 else 1 if seconds < 1e-4 else 0}f}"


def problem_cell(problem: str, boxes: int) -> str:
    return f"`{problem}`" + (f", {boxes} box{'es' * (boxes > 1)}" if boxes else "")


def _time_cell(row: Row, who: str) -> str:
    seconds = row.seconds.get(who) or row.peer_seconds(who)
    if seconds is None:
        return "**FAILED**" if any(name.split("/")[0] == who for name in row.failures) else "-"
    return microseconds(seconds)


def _mean(rows: Sequence[Row], figure: Callable[[Row], float | None]) -> float | None:
    values = [value for value in map(figure, rows) if value is not None]
    return geometric_mean(values) if values else None


def mean_speedup(rows: Sequence[Row]) -> float | None:
    return _mean(rows, lambda row: row.speedup)


def _layer_table(rows: Sequence[Row]) -> str:
    columns = ("poolgen", "stream", *PEERS)
    return table(
        ["layer", "layout", *columns, "best peer", "speed-up", "problem"],
        (
            [
                *(row.layer, row.layout),
                *(_time_cell(row, who) for who in columns),
                *(row.best_peer or "-", _ratio(row.speedup)),
                problem_cell(row.problem, row.boxes),
            ]
            for row in rows
        ),
    )


def _means_table(rows: Sequence[Row]) -> str:
    groups = {row.group: [other for other in rows if other.group == row.group] for row in rows}
    return table(
        ["group", "layers", "channels-first", "channels-last", "both", "time / stream"],
        (
            [
                name,
                str(len({row.layer for row in members})),
                _ratio(mean_speedup([row for row in members if row.channels_first])),
                _ratio(mean_speedup([row for row in members if not row.channels_first])),
                _ratio(mean_speedup(members)),
                _ratio(_mean(members, lambda row: row.over_stream)),
            ]
            for name, members in groups.items()
        ),
    )


@dataclass(frozen=True)
class Goal:
    goal: str
    measured: str
    verdict: str

    @staticmethod
    def judged(goal: str, measured: str, met: bool) -> "Goal":
        return Goal(goal, measured, "met" if met else "**missed**")


def goal_table(targets: Sequence[Goal]) -> str:
    cells = ([goal.goal, goal.measured, goal.verdict] for goal in targets)
    return table(["goal", "measured", "verdict"], cells)


def ceiling_goal(goal: str, ratios: dict[str, float], most: float) -> Goal:
    """Names those above `most`, or else the highest."""
    ranked = sorted(ratios, key=ratios.__getitem__, reverse=True)
    over = [name for name in ranked if ratios[name] > most]
    measured = ", ".join(f"{ratios[name]:.2f} ({name})" for name in over or ranked[:1])
    return Goal.judged(goal, measured, not over)


def mean_ceiling_goal(goal: str, ratios: Sequence[float], most: float) -> Goal:
    mean = geometric_mean(ratios)
    return Goal.judged(goal, _ratio(mean), mean <= most)


def _verdict(rows: Sequence[Row], met: bool) -> str:
    if any(row.speedup is None for row in rows):
        return "**incomplete**"
    return "met" if met else "**missed**"


def _mean_goal(title: str, rows: Sequence[Row], least: float, near_stream: float = 0) -> Goal:
    mean = mean_speedup(rows)
    goal, measured = f"{title}: mean speed-up of {least:g} or more", _ratio(mean)
    met = mean is not None and mean >= least
    if near_stream:
        over_stream = _mean(rows, lambda row: row.over_stream)
        goal += f", or within {near_stream:g} times the stream"
        measured += f"; {_ratio(over_stream)} times the stream"
        met = met or (over_stream is not None and over_stream <= near_stream)
    return Goal(goal, measured, _verdict(rows, met))


def _floor_goal(goal: str, rows: Sequence[Row], least: float) -> Goal:
    ranked = sorted((row.speedup, f"{row.layer} {row.layout}") for row in rows if row.speedup)
    short = [entry for entry in ranked if entry[0] < least]
    measured = ", ".join(f"{value:.2f} ({name})" for value, name in short or ranked[:1])
    return Goal(goal, measured or "-", _verdict(rows, not short))


def goals(rows: Sequence[Row]) -> list[Goal]:
    """The goals that bear on these rows. They are set for one thread."""
    core = [row for row in rows if row.group == "core"]
    roi_align = [row for row in core if row.problem.startswith("roi_align")]
    family = [row for row in rows if row.group in FAMILY_GROUPS]
    found = []
    if core:
        found.append(_mean_goal("core", core, 2.5, near_stream=2.4))
        found.append(_floor_goal("core: no layer over 10% slower", core, 1 / 1.1))
    if roi_align:
        found.append(_floor_goal("core: ROIAlign speed-up of 10 or more", roi_align, 10))
    if family:
        title = ", ".join(dict.fromkeys(row.group for row in family))
        found.append(_mean_goal(title, family, 3))
        found.append(_floor_goal(f"{title}: no layer over 10% slower", family, 1 / 1.1))
    return found


def stretch_goals(rows: Sequence[Row]) -> list[Goal]:
    """The goals that leave little but the memory traffic. They are set for one thread too."""
    found = [_mean_goal("all", rows, 5)]
    if core := [row for row in rows if row.group == "core"]:
        found.append(_mean_goal("core", core, 3.5))
    if small := [row for row in rows if row.window is not None and row.window <= 3]:
        mean = _mean(small, lambda row: row.over_stream)
        goal = "windows up to 3x3, and global ones: mean within 1.3 times the stream"
        found.append(Goal(goal, _ratio(mean), _verdict(small, mean is not None and mean <= 1.3)))
    if large := [row for row in rows if row.window is not None and 3 < row.window <= 13]:
        worst = max(large, key=lambda row: row.over_stream or 0)
        measured = f"{_ratio(worst.over_stream)} ({worst.layer} {worst.layout})"
        goal = "windows up to 13x13: each within 4 times the stream"
        found.append(Goal(goal, measured, _verdict(large, (worst.over_stream or 0) <= 4)))
    roi_align = [row for row in rows if row.problem.startswith("roi_align")]
    for layout, least in (("nhwc", 30), ("nchw", 20)):
        if chosen := [row for row in roi_align if row.layout == layout]:
            found.append(_floor_goal(f"ROIAlign, {layout}: speed-up of {least}", chosen, least))
    return found


def threaded_goals(rows: Sequence[Row]) -> list[Goal]:
    return [_floor_goal("ahead of every peer on every layer", rows, 1)]


def markdown(setting: str, rows: Sequence[Row], targets: Sequence[Goal]) -> str:
    parts = [
        setting,
        "Times are in µs. The speed-up is the best peer's time over poolgen's.",
        _layer_table(rows),
        "Geometric means of the speed-up, and of poolgen's time over the streaming loop's:",
        _means_table(rows),
    ]
    if targets:
        parts.append(goal_table(targets))
    parts += failure_list((f"{row.layer} {row.layout}", row.failures) for row in rows)
    return "\n\n".join(parts)


def generic_goals(rows: Sequence[Row]) -> list[Goal]:
    return [_mean_goal("the generic set", rows, 1)]
