"""Markdown tables, and the marked sections of a page that hold them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from peers.errors import BadInputError


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def failure_list(rows: Iterable[tuple[str, dict[str, str]]]) -> list[str]:
    """Paragraphs that give each row's reasons by contender. There are none if nothing failed."""
    items = [f"- {row}, {who}: {why}" for row, reasons in rows for who, why in reasons.items()]
    return ["**These failed, and their figures do not count:**", "\n".join(items)] if items else []


def split_at_section(page: Path, section: str) -> tuple[str, str]:
    """The text up to the section's opening marker, and from its closing one."""
    begin, end = f"<!-- begin {section} -->", f"<!-- end {section} -->"
    try:
        text = page.read_text(encoding="utf-8")
    except (OSError, UnicodeDecodeError) as error:
        raise BadInputError(f"cannot read {page}: {error}") from None
    if text.count(begin) != 1 or text.count(end) != 1 or text.index(end) < text.index(begin):
        raise BadInputError(f"{page} must hold '{begin}' once, and after it '{end}' once")
    return text[: text.index(begin) + len(begin)], text[text.index(end) :]


def rewrite_section(page: Path, section: str, body: str) -> None:
    before, after = split_at_section(page, section)
    page = page.resolve()
    draft = page.with_name(f".{page.name}.new")
    draft.write_text(f"{before}\n{body}\n{after}", encoding="utf-8")
    draft.replace(page)
