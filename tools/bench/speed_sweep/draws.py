"""What the sweep measures: draws of a seed, or lines that the user gives."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from peers.errors import BadInputError
from peers.layers import known_names, parse_problem, read_text
from peers.problem import Problem
from peers.sweep_summary import NARROW_WINDOW
from speed_sweep.fields import BOX_FIELDS, FIELDS, PAIRS
from speed_sweep.variants import OCCASIONAL, variant_lines

EMULATED_ELEMENTS = 150_000
_LAYOUTS = ("ncw", "nchw", "ncdhw", "nwc", "nhwc", "ndhwc")


@dataclass(frozen=True)
class Draw:
    name: str
    field: str
    problem: Problem
    variants: tuple[str, ...]
    given: str = ""  # the line of the variant "as-given"

    def layers(self) -> dict[str, Problem]:
        """The layer, and the other one of a pair, by the ending of their contenders' names."""
        if self.field != PAIRS:
            return {"": self.problem}
        return {"": self.problem, " narrow": self.problem.with_sliding_window(NARROW_WINDOW)}

    def lines(self, problem: Problem) -> dict[str, str]:
        """Its variants of one of those layers."""
        lines = variant_lines(problem) | {"as-given": self.given}
        return {name: line for name, line in lines.items() if name in self.variants}

    def with_only(self, variants: Sequence[str]) -> "Draw":
        """The fixed kernel stays, since the others are compared with it."""
        kept = tuple(name for name in self.variants if name in variants or name == "fixed")
        return replace(self, variants=kept)


def names_box_fields(words: Sequence[str]) -> bool:
    """Whether --field asks for the series of rotated boxes and volumes."""
    named = set(known_names(words, [*FIELDS, *BOX_FIELDS, "given"], "field")) if words else set()
    if named & BOX_FIELDS.keys() and named - BOX_FIELDS.keys():
        raise BadInputError(
            f"{' and '.join(BOX_FIELDS)} are numbered apart from the other fields; sweep them alone"
        )
    return bool(named & BOX_FIELDS.keys())


def draw(seed: int, number: int, box_fields: bool = False) -> Draw:
    rng, fields = Random(f"{seed} {number}"), BOX_FIELDS if box_fields else FIELDS
    field = list(fields)[number % len(fields)]
    problem = fields[field](rng)
    left_out = {name for name in OCCASIONAL if rng.random() > 1 / 3}
    if field == PAIRS:  # each variant is compiled twice
        left_out = {"dyn-batch", "dyn-size", "dyn-all", "strided"}
    variants = tuple(name for name in variant_lines(problem) if name not in left_out)
    return Draw(str(number), field, problem, variants)


def draw_numbers(ranges: Sequence[str]) -> list[int]:
    numbers: set[int] = set()
    for text in ranges:
        found = re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", text)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise BadInputError(f"--only {text}: expected a draw's number, or a range such as 8-15")
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return sorted(numbers)


def for_emulator(original: Draw) -> Draw:
    """The draw at a size that qemu runs in about a second. What matters least to the kernel's loops
    goes first: the batch, then the planes, and then the length of the outer axes."""
    problem = original.problem
    _, channels, *spatial = problem.shape

    def is_too_large() -> bool:
        return channels * math.prod(spatial) > EMULATED_ELEMENTS

    while is_too_large() and channels >= (128 if problem.channels_last else 16):
        channels //= 2
    least = [max(16, 2 * size) for size in problem.kernel or (16,) * problem.rank]
    while is_too_large() and (axes := [a for a, n in enumerate(spatial) if n > least[a]]):
        axis = max(axes, key=spatial.__getitem__)
        spatial[axis] = max(least[axis], spatial[axis] * 3 // 4)
    shape = (1, channels, *spatial)
    boxes = min(problem.boxes, max(1, EMULATED_ELEMENTS // (channels * math.prod(problem.output))))
    return replace(original, problem=replace(problem, shape=shape, boxes=boxes))


def parse_line(name: str, text: str) -> Draw:
    """Reads a problem in which each `?` is followed by the number to run it with."""
    text = " ".join(re.sub(r"\s*=\s*", "=", text.lower()).split())
    if re.search(r"\?(?!\d)", text):
        raise ValueError("give each ? its number, as in shape=1x3x?1080x?1920")
    if not text:
        raise ValueError("expected a problem, such as: max shape=1x3x?1080x?1920 kernel=3")
    op, *words = text.replace("?", "").split()
    settings = {word.partition("=")[0]: word.partition("=")[2] for word in words}
    if len(settings) < len(words):
        raise ValueError("a key is given twice")
    layout, strided = settings.get("layout", "nchw"), settings.get("strided", "false")
    if layout not in _LAYOUTS or strided not in ("true", "false"):
        raise ValueError(f"layout is one of {', '.join(_LAYOUTS)}, and strided is true or false")
    synonyms = {"divisor=valid": "count_include_pad=false", "divisor=padded": ""}
    rest = (synonyms.get(w, w) for w in words if not w.startswith(("layout=", "strided=")))
    # The parser of lists reads shapes channels-first, so a global window must wait for the order.
    is_global = settings.get("kernel") == "global"
    problem = parse_problem(" ".join([op, *rest]))
    if "layout" in settings and len(layout) != len(problem.shape):
        raise ValueError(f"layout={layout} needs a shape of {len(layout)} numbers")
    if layout.endswith("c"):
        batch, *spatial, channels = problem.shape
        problem = replace(problem, shape=(batch, channels, *spatial), channels_last=True)
        problem = problem.with_window(problem.spatial) if is_global else problem
    if "?" not in text and strided == "false":
        return Draw(name, "given", problem, tuple(variant_lines(problem)))
    given = re.sub(r"(?<=\?)\d+| boxes=\S+", "", text)
    return Draw(name, "given", problem, ("fixed", "as-given"), given)


def given_draws(texts: Sequence[str], file: Path | None) -> list[Draw]:
    """They are numbered from 0, in order."""
    sources = [(text, repr(text)) for text in texts]
    if file:
        lines = (line.partition("#")[0] for line in read_text(file).splitlines())
        sources += [(line, f"{file}:{n}") for n, line in enumerate(lines, 1) if line.strip()]
    draws = []
    for number, (text, origin) in enumerate(sources):
        try:
            draws.append(parse_line(str(number), text))
        except ValueError as error:
            raise BadInputError(f"{origin}: {error}") from None
    return draws
