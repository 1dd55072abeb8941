"""The table and the verdicts of a run."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from gpu_bundle.contents import DIFFERS, FAILED, NOT_RUN, PASSED, Bundle, Entry, Row

SHARE_OF_COPY = 0.85
LARGEST_SMALL_WINDOW = 3
RIVALS = {"PyTorch": ("torch", "torchvision"), "cuDNN": ("cudnn",)}


def best(row: Row, makers: Sequence[str]) -> Entry:
    """A peer's time counts even if its result differs, so that no rounding can flatter poolgen."""
    theirs = [entry for name, entry in row.entries.items() if name.partition("/")[0] in makers]
    return min(theirs, key=lambda entry: entry.seconds or float("inf"), default=Entry())


def ratio(own: Entry, other: Entry) -> float | None:
    """How many times as fast poolgen is."""
    if own.outcome != PASSED or not own.seconds or not other.seconds:
        return None
    return other.seconds / own.seconds


def has_small_window(row: Row) -> bool:
    kernel = row.problem.kernel
    return bool(kernel) and max(kernel) <= LARGEST_SMALL_WINDOW and row.problem.op != "unpool"


def goals(bundle: Bundle) -> dict[str, dict[str, list[str]]]:
    """The rows that met each goal, missed it or could not be judged, with the rules' schedules."""
    small = [row for row in bundle.rows if has_small_window(row)]
    listed: list[tuple[str, list[Row], Sequence[str]]] = [
        (f"{SHARE_OF_COPY:.0%} of a copy's speed, windows up to 3x3", small, ("copy",))
    ]
    if bundle.target == "cuda":  # otherwise PyTorch runs on another device
        listed += [(f"ahead of {name}", bundle.rows, makers) for name, makers in RIVALS.items()]
    found = {}
    for goal, rows, makers in listed:
        verdicts: dict[str, list[str]] = {"met": [], "missed": [], "not judged": []}
        for row in rows:
            value = ratio(row.own()[0], best(row, makers))
            if value is None:
                verdicts["not judged"].append(row.title)
            else:
                is_met = value >= SHARE_OF_COPY if "copy" in makers else value > 1
                verdicts["met" if is_met else "missed"].append(row.title)
        found[goal] = verdicts
    return found


def all_right(bundle: Bundle) -> bool:
    own = [entry for row in bundle.rows for entry in row.own()]
    return (
        not bundle.not_compiled
        and all(check.outcome == PASSED for check in bundle.checks)
        and all(entry.outcome == PASSED and entry.capture != FAILED for entry in own)
    )


def _time(entry: Entry) -> str:
    if not entry.seconds:
        return "FAILED" if entry.outcome == FAILED else "-"
    mark = {DIFFERS: "?", FAILED: " WRONG"}.get(entry.outcome, "")
    return f"{entry.seconds * 1e6:.1f}{'~' * (entry.clock in ('events', 'runner'))}{mark}"


def _over_estimate(own: Entry, estimate: float | None) -> float | None:
    return own.seconds / estimate if own.outcome == PASSED and own.seconds and estimate else None


def _trust(bundle: Bundle) -> Iterator[str]:
    ratios = [
        value
        for row in bundle.rows
        for name, own in zip(row.kernels, row.own(), strict=True)
        if (value := _over_estimate(own, row.estimates.get(name)))
    ]
    if ratios:
        yield (
            f"Measured time over the estimate for an H100: median {statistics.median(ratios):.2f}, "
            f"from {min(ratios):.2f} to {max(ratios):.2f}, in {len(ratios)} kernels"
        )


def _cells(row: Row, name: str, own: Entry, estimate: float | None, judged: bool) -> list[str]:
    rate = f"{row.bytes / own.seconds / 1e9:.0f}" if row.bytes and own.seconds else "-"
    share = ratio(own, best(row, ("copy",)))
    short = share is not None and has_small_window(row) and share < SHARE_OF_COPY
    over = _over_estimate(own, estimate)
    cells = [name, _time(own), f"{estimate * 1e6:.1f}" if estimate else "-"]
    cells += [
        f"{over:.2f}" if over else "-",
        rate,
        "-" if share is None else f"{share:.0%}{'!' * short}",
    ]
    for makers in RIVALS.values():
        peer = best(row, makers)
        lead = ratio(own, peer)
        cells += [_time(peer), "-" if lead is None else f"{lead:.2f}{'!' * (judged and lead <= 1)}"]
    return cells


def _table(bundle: Bundle) -> Iterator[str]:
    lines = [["layer", "poolgen", "estimate", "over", "GB/s", "of copy"]]
    lines[0] += ["PyTorch", "lead", "cuDNN", "lead"]
    for row in bundle.rows:
        names = [row.title, *(f"  {name.partition('/')[2]}" for name in list(row.kernels)[1:])]
        for name, contender, own in zip(names, row.kernels, row.own(), strict=True):
            lines.append(
                _cells(row, name, own, row.estimates.get(contender), bundle.target == "cuda")
            )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for name, *cells in lines:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
    yield "Times are microseconds. ! misses a goal, ? differs from PyTorch, ~ used no graph."


def _troubles(bundle: Bundle) -> Iterator[str]:
    if bundle.left_out:
        yield f"left out: {', '.join(bundle.left_out)}"
    for name, why in bundle.not_compiled.items():
        yield f"FAILED to compile {name}: {why}"
    for check in bundle.checks:
        if check.outcome == FAILED:
            yield f'FAILED "{check.problem}" --schedule "{check.schedule}": {check.message}'
    for row in bundle.rows:
        if row.message:
            yield f"note: {row.title} has no peers: {row.message}"
        for name, entry in row.entries.items():
            if entry.outcome in (FAILED, DIFFERS) or entry.capture == FAILED:
                label = "FAILED" if name in row.kernels else "note:"
                yield f"{label} {row.title}, {name}: {entry.message}"


def _tally(outcomes: Sequence[str]) -> str:
    counts = Counter(outcomes)
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in (PASSED, FAILED, NOT_RUN))


def text(bundle: Bundle) -> str:
    """The verdicts come last, where a log's tail shows them."""
    own = [entry for row in bundle.rows for entry in row.own()]
    machine = "; ".join(f"{key}: {value}" for key, value in bundle.machine.items())
    lines = [*_table(bundle), "", *_troubles(bundle)]
    lines.append(f"{bundle.target} at batch {bundle.batch}; {machine}")
    lines.append(f"Against the reference: {_tally([check.outcome for check in bundle.checks])}")
    lines.append(f"Timed kernels: {_tally([entry.outcome for entry in own])}")
    if bundle.target == "cuda":
        lines.append(f"CUDA graph capture: {_tally([entry.capture or NOT_RUN for entry in own])}")
    lines += _trust(bundle)
    for goal, verdicts in goals(bundle).items():
        counts = ", ".join(f"{len(rows)} {verdict}" for verdict, rows in verdicts.items())
        lines.append(f"Goal, {goal}: {counts}")
    return "\n".join(lines)
