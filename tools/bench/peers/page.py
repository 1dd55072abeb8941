"""Keeps a page's results in its data file, and makes its tables and charts from that file.

The data of NAME.md is NAME.json, which holds one run's results for each section. The text between
`<!-- begin A B -->` and `<!-- end A B -->` becomes the summary of the sections A and B, and the
picture NAME.A.svg is drawn if the page shows it.
"""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from peers.chart import chart
from peers.errors import BadInputError
from peers.layers import read_text
from peers.report import summary
from peers.results import Results
from peers.sweep_summary import sweep_summary

_BLOCK = re.compile(r"(<!-- begin ([^>]+?) -->).*?(<!-- end \2 -->)", re.DOTALL)


def _write(path: Path, text: str) -> None:
    """An interruption leaves the old file whole."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def read_data(path: Path) -> dict[str, Results]:
    try:
        sections = json.loads(read_text(path)) if path.exists() else {}
        return {name: Results.from_json(data) for name, data in sections.items()}
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise BadInputError(f"{path} does not hold the benchmark's results: {error}") from None


def write_data(path: Path, sections: dict[str, Results]) -> None:
    """Each row has a line of its own, so that the file can be read, searched and compared."""

    def spell(name: str, data: dict[str, Any]) -> str:
        rows = ",\n".join(f"  {json.dumps(row)}" for row in data.pop("rows"))
        return f'{json.dumps(name)}: {json.dumps(data)[:-1]}, "rows": [\n{rows}\n]}}'

    body = ",\n".join(spell(name, results.to_json()) for name, results in sections.items())
    _write(path, f"{{\n{body}\n}}\n")


def check(page: Path, section: str) -> None:
    """Called before a long run, so that it cannot end with nowhere to write."""
    if not any(section in block[2].split() for block in _BLOCK.finditer(read_text(page))):
        raise BadInputError(
            f"{page} must hold '<!-- begin {section} -->', and after it '<!-- end {section} -->'"
        )
    read_data(page.with_suffix(".json"))


def store(page: Path, section: str, results: Results) -> int:
    """Returns how many of the section's rows are older. They stay only if they were measured with
    the same build in the same setting, so that a list can be measured a part at a time."""
    sections = read_data(page.with_suffix(".json"))
    old = sections.get(section, results)
    kept = old.rows if replace(old, rows=results.rows) == results else []
    rows = {row.name: row for row in (*kept, *results.rows)}
    sections[section] = replace(results, rows=list(rows.values()))
    write_data(page.with_suffix(".json"), sections)
    return len(rows) - len(results.rows)


def redraw(page: Path) -> None:
    """A block none of whose sections has data stays as it is."""
    text, sections = read_text(page), read_data(page.with_suffix(".json"))

    def rewrite(block: re.Match[str]) -> str:
        runs = [sections[name] for name in block[2].split() if name in sections]
        sweeps = [sweep_summary(results) for results in runs if results.comparison == "sweep"]
        lists = [results for results in runs if results.comparison != "sweep"]
        body = "\n\n".join([*sweeps, *([summary(lists)] if lists else [])])
        return f"{block[1]}\n{body}\n{block[3]}" if runs else block[0]

    _write(page, _BLOCK.sub(rewrite, text))
    for name, results in sections.items():
        if (picture := f"{page.stem}.{name}.svg") in text:
            _write(page.with_name(picture), chart(results))
