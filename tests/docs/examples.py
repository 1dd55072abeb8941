"""Finds the code blocks of a Markdown page. docs/testing.md gives the convention."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

LANGUAGES = ("c", "cmake", "cpp", "output", "problem", "python", "sh", "text", "toml")
OPTIONS = ("by", "fails", "file", "shows")


class ExampleError(Exception):
    pass


@dataclass
class Example:
    place: str
    language: str
    options: dict[str, str]
    text: str


def read_examples(page: Path) -> list[Example]:
    examples = []
    lines = enumerate(page.read_text(encoding="utf-8").splitlines(), 1)
    follows_blank = False
    for number, line in lines:
        place = f"{page.name}:{number}"
        if fence := re.match(r"\s*(`{3,}|~{3,})(.*)", line):
            body = []
            for _, inner in lines:
                if inner.strip() == fence[1]:
                    break
                body.append(inner + "\n")
            else:
                raise ExampleError(f"{place}: this block is never closed")
            examples.append(_example(place, fence[2], textwrap.dedent("".join(body))))
        elif follows_blank and line.startswith(("    ", "\t")):
            raise ExampleError(f"{place}: fence this indented block, and name its language")
        follows_blank = not line.strip()
    return examples


def _example(place: str, heading: str, text: str) -> Example:
    language, *words = heading.split() or [""]
    options = {key: value for key, _, value in (word.partition("=") for word in words)}
    if language not in LANGUAGES:
        raise ExampleError(f"{place}: give the block one of the languages {', '.join(LANGUAGES)}")
    if not options.keys() <= set(OPTIONS):
        raise ExampleError(f"{place}: a block's options are {', '.join(OPTIONS)}")
    if language == "text" and re.search(r"^(\$ |poolgen \w|tools/dev |cc )", text, re.MULTILINE):
        raise ExampleError(f"{place}: commands belong in an sh block, which is run")
    return Example(place, language, options, text)
