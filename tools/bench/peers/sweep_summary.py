"""The speed sweep's reports: its summary, and its draws with the worst first.

A draw's contenders are its variants, the streaming loop and the peers, and may include:

  VARIANT narrow   the same layer with the narrow window, where the draw is one of a pair
  VARIANT other    the kernel of another build
  tuned            the fixed kernel with the schedule that a search found
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from peers.report import cost_cell, problem_cell, table
from peers.results import BEST_PEER, VARIANTS, Results, Row

NARROW_WINDOW, WIDE_WINDOW = 15, 201
DYNAMIC = VARIANTS[1:]
NOISE = 1.1  # a draw counts as slower than a peer only beyond this


@dataclass(frozen=True)
class Value:
    number: float
    row: Row
    who: str
    is_bound: bool = False  # the kernel was cut off, so the true figure is worse


def _ratios(rows: Iterable[Row], names: Sequence[str], below: str) -> list[Value]:
    """Each named contender's cost over another's. In `below`, {} stands for its own name."""
    return [
        Value(ratio, row, name, name in row.cut_off)
        for row in rows
        for name in names
        if (ratio := row.ratio(name, below.format(name))) and below.format(name) not in row.cut_off
    ]


def _recorded(rows: Iterable[Row], part: Callable[[Row], dict[str, float]]) -> list[Value]:
    """What was recorded for this build's kernels."""
    return [
        Value(number, row, name)
        for row in rows
        for name, number in part(row).items()
        if not name.endswith(" other")
    ]


def _worst(values: Iterable[Value]) -> Value | None:
    return max(values, key=lambda value: value.number, default=None)


def _number(number: float) -> str:
    return f"{number:.2g}" if number < 0.1 else f"{number:.{2 if number < 10 else 0}f}"


def _spell(value: Value | None) -> str:
    return f"{'>' * value.is_bound}{_number(value.number)}" if value else ""


def _where(value: Value) -> str:
    return f"(draw {value.row.layer}, {value.who})"


def _ratio_line(title: str, values: Sequence[Value], is_gain: bool = False) -> Iterator[list[str]]:
    """A gain is shown as the inverse of the ratio, so that higher is better."""
    if worst := _worst(values):
        mean = geometric_mean(value.number for value in values)
        draws = len({value.row.layer for value in values})
        is_bound, power = any(value.is_bound for value in values), -1 if is_gain else 1
        sign = "<" if is_gain else ">"
        yield [
            *(title, str(draws), f"{sign * is_bound}{_number(mean**power)}"),
            f"{sign * worst.is_bound}{_number(worst.number**power)} {_where(worst)}",
        ]


def _losses_line(title: str, values: Sequence[Value]) -> Iterator[list[str]]:
    if worst := _worst(values):
        draws = len({value.row.layer for value in values})
        lost = len({value.row.layer for value in values if value.number > NOISE})
        share = f"{lost} of them ({lost / draws:.0%})"
        yield [title, str(draws), share, f"{_spell(worst)} times as long {_where(worst)}"]


def _summary_lines(results: Results) -> Iterator[list[str]]:
    rows, cost = results.rows, "time" if results.unit == "seconds" else "instructions"
    for kind, names in (("fixed", ["fixed"]), ("with `?` or strides", DYNAMIC)):
        against_peers = _ratios(rows, names, BEST_PEER)
        yield from _ratio_line(f"speed-up over the best peer, {kind}", against_peers, True)
        yield from _losses_line(f"over 10% slower than the best peer, {kind}", against_peers)
    yield from _ratio_line(f"{cost} with `?` or strides / fixed", _ratios(rows, DYNAMIC, "fixed"))
    for name in DYNAMIC:
        yield from _ratio_line(f"- of which `{name}`", _ratios(rows, [name], "fixed"))
    images = _ratios((row for row in rows if row.group == "images"), ["dyn-strided"], "opencv")
    yield from _ratio_line("speed-up over OpenCV on images, with `?` and strides", images, True)
    windows = _ratios(rows, VARIANTS, "{} narrow")
    yield from _ratio_line(f"{cost} with a window of {WIDE_WINDOW} / of {NARROW_WINDOW}", windows)
    yield from _ratio_line("fixed / the streaming loop", _ratios(rows, ["fixed"], "stream"))
    yield from _ratio_line("default schedule / a search's", _ratios(rows, ["fixed"], "tuned"))
    yield from _ratio_line("this build / the other", _ratios(rows, VARIANTS, "{} other"))
    compiles = _recorded(rows, lambda row: row.compile_seconds)
    yield from _ratio_line("seconds to compile a kernel", compiles)
    scratch = _recorded((row for row in rows if not row.boxes), lambda row: {**row.scratch_bytes})
    if most := _worst(scratch):
        draws = len({value.row.layer for value in scratch})
        title = "MiB of scratch for a thread, without ROI operators"
        yield [title, str(draws), "", f"{most.number / 2**20:.2f} {_where(most)}"]


def _remarks(results: Results) -> Iterator[str]:
    rows = results.rows
    stopped = [f"{row.layer} {who}" for row in rows for who in row.cut_off if "/" not in who]
    if stopped:
        counted = "count at that limit" if results.unit == "seconds" else "have no figure"
        yield f"These kernels were stopped at a time limit, and {counted}: {', '.join(stopped)}."
    alone = [row for row in rows if not row.best_peer and any("/" in who for who in row.cut_off)]
    if alone:
        yield f"Every peer was too slow to measure on: {', '.join(row.layer for row in alone)}."
    failures = [f"- {r.layer}, {who}: {why}" for r in rows for who, why in r.failures.items()]
    if failures:
        yield "**These failed, and their figures do not count:**\n\n" + "\n".join(failures)


def sweep_summary(results: Results) -> str:
    lines = table(["figure", "draws", "geometric mean", "worst"], _summary_lines(results))
    setting = f"{len(results.rows)} draws of {results.layers}. {results.setting}"
    return "\n\n".join([lines, setting, *_remarks(results)])


def has_failed(row: Row) -> bool:
    """A peer's failure is reported, but is no failure of poolgen's."""
    return any("/" not in who for who in row.failures)


def badness(row: Row) -> float:
    """The highest of the draw's ratios that would be 1 or less if it had no cliff."""
    if has_failed(row) or any("/" not in who for who in row.cut_off):
        return math.inf
    bases = (BEST_PEER, "fixed", "{} narrow", "{} other")
    values = [value for base in bases for value in _ratios([row], VARIANTS, base)]
    return max((v.number for v in values + _ratios([row], ["fixed"], "tuned")), default=0)


def _draw_cells(row: Row, unit: str) -> dict[str, str]:
    def worst(names: Sequence[str], below: str) -> str:
        return _spell(_worst(_ratios([row], names, below)))

    def trouble(name: str) -> str:
        return "FAILED" if name in row.failures else "cut off" if name in row.cut_off else ""

    compiles = _worst(_recorded([row], lambda row: row.compile_seconds))
    scratch = _worst(_recorded([row], lambda row: {**row.scratch_bytes}))
    return {
        "draw": row.layer,
        "field": row.group,
        "fixed": trouble("fixed") or cost_cell(row, "fixed", unit),
        "/stream": worst(["fixed"], "stream"),
        "best peer": (row.best_peer or "").split("/")[0],
        "/peer": worst(["fixed"], BEST_PEER),
        "dyn/peer": worst(DYNAMIC, BEST_PEER),
        **{name: worst([name], "fixed") or trouble(name) for name in DYNAMIC},
        f"{WIDE_WINDOW}/{NARROW_WINDOW}": worst(VARIANTS, "{} narrow"),
        "/tuned": worst(["fixed"], "tuned"),
        "/other": worst(VARIANTS, "{} other"),
        "compile s": f"{compiles.number:.1f}" if compiles else "",
        "scratch KiB": f"{scratch.number / 1024:.0f}" if scratch else "",
        "problem": problem_cell(row),
    }


def worst_first(results: Results) -> str:
    """Its columns line up, since it is read in a terminal. Empty ones are left out."""
    rows = [_draw_cells(row, results.unit) for row in sorted(results.rows, key=badness)[::-1]]
    names = [name for name in (rows[0] if rows else ()) if any(row[name] for row in rows)]
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in names[:-1]}
    lines = [dict(zip(names, names, strict=True)), *rows]
    legend = (
        f"`fixed` is in {'µs' if results.unit == 'seconds' else 'instructions'}. Each ratio is "
        "poolgen's cost over another, so lower is better, and each variant is over `fixed`."
    )
    body = ("  ".join(line[name].rjust(widths.get(name, 0)) for name in names) for line in lines)
    return "\n".join([legend, "", *body])
