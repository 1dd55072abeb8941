"""Turns instruction counts into a table, with the verdict on their goal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean

from peers.page import failure_list, table


@dataclass
class CountRow:
    """One layer. Its contenders are "poolgen" and at most one peer."""

    layer: str
    problem: str
    instructions: dict[str, int] = field(default_factory=dict)  # only of those that were right
    failures: dict[str, str] = field(default_factory=dict)

    @property
    def peer(self) -> str:
        return next(
            (name for name in (*self.instructions, *self.failures) if name != "poolgen"), ""
        )

    @property
    def ratio(self) -> float | None:
        if not {"poolgen", self.peer} <= self.instructions.keys():
            return None
        return self.instructions[self.peer] / self.instructions["poolgen"]


def _cell(row: CountRow, name: str) -> str:
    if name in row.instructions:
        return f"{row.instructions[name]:,}"
    return "**FAILED**" if name in row.failures else "-"


def verdict(rows: Sequence[CountRow]) -> str:
    compared = [row for row in rows if row.peer == "XNNPACK"]
    ratios = {row.layer: row.ratio for row in compared if row.ratio}
    goal = "The goal is fewer instructions than XNNPACK on every layer that it has"
    if not ratios or len(ratios) < len(compared):
        return f"{goal}: **incomplete**."
    behind = [name for name, ratio in ratios.items() if ratio <= 1]
    outcome = f"**missed** on {', '.join(behind)}" if behind else "met"
    mean = geometric_mean(ratios.values())
    return f"{goal}: {outcome}. The geometric mean of XNNPACK / poolgen is {mean:.2f}."


def markdown(setting: str, rows: Sequence[CountRow]) -> str:
    cells = (
        [
            *(row.layer, _cell(row, "poolgen"), row.peer or "-", _cell(row, row.peer)),
            f"{row.ratio:.2f}" if row.ratio else "-",
        ]
        for row in rows
    )
    parts = [
        setting,
        "These are **instruction counts** under an emulator for one image, not times.",
        table(["layer", "poolgen", "peer", "peer's count", "peer / poolgen"], cells),
        verdict(rows),
        *failure_list((row.layer, row.failures) for row in rows),
    ]
    return "\n\n".join(parts)
