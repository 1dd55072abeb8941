"""Draws results as an SVG picture: a line for each layer or field, and a panel for each figure."""

import math
from collections.abc import Iterator
from xml.sax.saxutils import escape

from peers.results import Figure, Results, Row

_LABELS_WIDTH = 160
_PLOT_WIDTH = 320
_GAP = 30
_LINE = 13
_TOP = 62


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def _mark(x: float, y: float, channels_first: bool) -> str:
    if channels_first:
        return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="#0b6bcb"/>'
    return f'<path d="M{x:.0f} {y - 5:.0f}l5 5-5 5-5-5z" fill="#d9730d"/>'


def _label(results: Results, row: Row) -> str:
    return row.group if results.comparison == "sweep" else row.layer


def _panel(results: Results, figure: Figure, left: int, lines: dict[str, int]) -> Iterator[str]:
    """The scale doubles at each step, and the line at 1 is darker."""
    points = [(row, math.log2(value)) for row in results.rows if (value := figure.of(row))]
    lowest = math.floor(min(0, *(step for _, step in points)))
    highest = math.ceil(max(1, *(step for _, step in points)))

    def x_of(step: float) -> float:
        return left + _PLOT_WIDTH * (step - lowest) / (highest - lowest)

    better = "higher" if figure.is_gain else "lower"
    yield _text(left, _TOP - 22, f"{figure.name.replace('`', '')} ({better} is better)", "start")
    for y in lines.values():
        yield f'<path d="M{left} {y}h{_PLOT_WIDTH}" stroke="#eee"/>'
    for tick in range(lowest, highest + 1):
        colour = "#333" if tick == 0 else "#ccc"
        yield f'<path d="M{x_of(tick):.0f} {_TOP}v{_LINE * len(lines)}" stroke="{colour}"/>'
        yield _text(x_of(tick), _TOP - 6, f"{2.0**tick:.2g}" if tick < 0 else str(2**tick))
    for row, step in points:
        yield _mark(x_of(step), lines[_label(results, row)], row.channels_first)


def chart(results: Results) -> str:
    labels = dict.fromkeys(_label(results, row) for row in results.rows)
    lines = {label: _TOP + _LINE * number + _LINE // 2 for number, label in enumerate(labels)}
    width = _LABELS_WIDTH + (_PLOT_WIDTH + _GAP) * max(1, len(results.figures))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{_TOP + _LINE * len(lines) + 10}" font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        *(_mark(_LABELS_WIDTH, 14, True), _text(_LABELS_WIDTH + 10, 18, "channels-first", "start")),
        *(_mark(280, 14, False), _text(290, 18, "channels-last", "start")),
        *(_text(_LABELS_WIDTH - 10, y + 4, label, "end") for label, y in lines.items()),
    ]
    for number, figure in enumerate(results.figures):
        parts += _panel(results, figure, _LABELS_WIDTH + (_PLOT_WIDTH + _GAP) * number, lines)
    return "\n".join([*parts, "</svg>\n"])
