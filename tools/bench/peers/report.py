"""Turns results into Markdown: a table with every layer, and a summary of their figures."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import geometric_mean

from peers.results import Figure, Results, Row


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def ratio_cell(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def cost_cell(row: Row, who: str, unit: str) -> str:
    """Times are in µs."""
    if (cost := row.cost(who)) is None:
        return "**FAILED**" if any(name.split("/")[0] == who for name in row.failures) else "-"
    if unit == "instructions":
        return f"{cost:,.0f}"
    return f"{cost * 1e6:.{2 if cost < 1e-6 else 1 if cost < 1e-4 else 0}f}"


def problem_cell(row: Row) -> str:
    return f"`{row.problem}`" + (f", {row.boxes} box{'es' * (row.boxes > 1)}" if row.boxes else "")


def layer_table(results: Results) -> str:
    names = (name for row in results.rows for name in (*row.costs, *row.failures))
    contenders = dict.fromkeys(name.split("/")[0] for name in names)
    figures = results.figures
    return table(
        ["layer", "layout", *contenders, *(figure.name for figure in figures), "problem"],
        (
            [
                *(row.layer, row.layout),
                *(cost_cell(row, who, results.unit) for who in contenders),
                *(ratio_cell(figure.of(row)) for figure in figures),
                problem_cell(row),
            ]
            for row in results.rows
        ),
    )


def _summary_cells(figure: Figure, rows: Sequence[Row]) -> list[str]:
    values = [(value, row) for row in rows if (value := figure.of(row))]

    def mean(*layouts: bool) -> str:
        chosen = [value for value, row in values if row.channels_first in layouts]
        return ratio_cell(geometric_mean(chosen) if chosen else None)

    worst, where = (min if figure.is_gain else max)(values, key=lambda pair: pair[0])
    return [mean(True), mean(False), f"**{mean(True, False)}**", f"{worst:.2f} ({where.name})"]


def _summary_rows(results: Results, by_group: bool) -> Iterator[list[str]]:
    for figure in results.figures:
        rows = [row for row in results.rows if figure.of(row)]
        groups = {row.group: [other for other in rows if other.group == row.group] for row in rows}
        parts = groups if by_group and len(groups) > 1 else {}
        name = figure.name + (f", {results.threads} threads" if results.threads > 1 else "")
        for source, members in {results.layers: rows, **parts}.items():
            count = len({row.layer for row in members})
            yield [name, f"{count} of {source}", *_summary_cells(figure, members)]
            name = ""


def summary(runs: Sequence[Results]) -> str:
    """Each figure's geometric means and worst value. A run that stands alone shows its groups."""
    heading = ["figure", "layers", "channels-first", "channels-last", "all", "worst"]
    settings = dict.fromkeys(results.setting for results in runs)
    marks = {text: f" [{n}]" if len(settings) > 1 else "" for n, text in enumerate(settings, 1)}
    lines = [
        [name, layers + marks[results.setting], *values]
        for results in runs
        for name, layers, *values in _summary_rows(results, len(runs) == 1)
    ]
    parts = [table(heading, lines), *(f"{mark} {text}".strip() for text, mark in marks.items())]
    failures = [
        f"- {row.name}, {who}: {why}"
        for results in runs
        for row in results.rows
        for who, why in row.failures.items()
    ]
    if failures:
        parts += ["**These failed, and their figures do not count:**", "\n".join(failures)]
    return "\n\n".join(parts)


def markdown(results: Results) -> str:
    unit = "Times are in µs." if results.unit == "seconds" else "These are counts, not times."
    return "\n\n".join([unit, layer_table(results), summary([results])])
