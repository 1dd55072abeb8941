"""Draws every layer's speed-up over its best peer, as an SVG picture for the performance page."""

import math
from collections.abc import Sequence
from xml.sax.saxutils import escape

from peers.report import Row

_LABELS_WIDTH = 190
_PLOT_WIDTH = 520
_LINE = 15
_TOP = 48
_FIRST, _LAST = "#0b6bcb", "#d9730d"


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def _mark(x: float, y: float, channels_first: bool) -> str:
    if channels_first:
        return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="{_FIRST}"/>'
    return f'<path d="M{x:.0f} {y - 5:.0f}l5 5-5 5-5-5z" fill="{_LAST}"/>'


def speedup_chart(rows: Sequence[Row]) -> str:
    """One line for each layer, on a scale that doubles at each step."""
    points = [(row, math.log2(row.speedup)) for row in rows if row.speedup]
    layers = list(dict.fromkeys(row.layer for row, _ in points))
    lowest = math.floor(min([0, *(step for _, step in points)]))
    highest = math.ceil(max([1, *(step for _, step in points)]))
    width, bottom = _LABELS_WIDTH + _PLOT_WIDTH + 30, _TOP + _LINE * len(layers)

    def x_of(step: float) -> float:
        return _LABELS_WIDTH + _PLOT_WIDTH * (step - lowest) / (highest - lowest)

    def y_of(layer: str) -> float:
        return _TOP + _LINE * (layers.index(layer) + 0.5)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 10}" '
        'font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        _text(10, 18, "Times faster than the best peer", "start"),
        *(_mark(300, 14, True), _text(310, 18, "channels-first", "start")),
        *(_mark(420, 14, False), _text(430, 18, "channels-last", "start")),
    ]
    for step in range(lowest, highest + 1):
        colour = "#333" if step == 0 else "#ccc"
        parts.append(f'<path d="M{x_of(step):.0f} {_TOP}V{bottom}" stroke="{colour}"/>')
        parts.append(_text(x_of(step), _TOP - 6, f"{2.0**step:g}"))
    for layer in layers:
        parts.append(f'<path d="M{_LABELS_WIDTH} {y_of(layer):.0f}h{_PLOT_WIDTH}" stroke="#eee"/>')
        parts.append(_text(_LABELS_WIDTH - 10, y_of(layer) + 4, layer, "end"))
    parts += (_mark(x_of(step), y_of(row.layer), row.channels_first) for row, step in points)
    return "\n".join([*parts, "</svg>\n"])
