"""Reads layer lists. The top of layers.txt, the default list, describes the format."""

import difflib
import fnmatch
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from peers.errors import BadInputError
from peers.problem import FLOAT_TYPES, QUANTISED_TYPES, Problem, Sizes

DEFAULT_LIST = Path(__file__).with_name("layers.txt")
BOX_LIST = DEFAULT_LIST.with_name("box_layers.txt")


@dataclass(frozen=True)
class Layer:
    name: str
    group: str
    problem: Problem
    origin: str  # FILE:LINE, for messages


def _choice(word: str, known: Iterable[str], what: str) -> str:
    names = list(known)
    if word in names:
        return word
    nearest = difflib.get_close_matches(word, names, n=1)
    hint = f"did you mean '{nearest[0]}'?" if nearest else f"use one of {', '.join(names)}"
    raise ValueError(f"unknown {what} '{word}'; {hint}")


def known_names(words: Sequence[str], known: Sequence[str], what: str) -> list[str]:
    """Those of `known` that the user has named, or all of them if there are no words."""
    try:
        chosen = {_choice(word, known, what) for word in words}
    except ValueError as error:
        raise BadInputError(str(error)) from None
    return [name for name in known if name in chosen or not words]


def _sizes(text: str, least: int = 1) -> Sizes:
    parts = re.split("[x,]", text)
    if not all(part.isdecimal() and int(part) >= least for part in parts):
        raise ValueError(f"expected whole numbers from {least} up, such as 3 or 3x2")
    return tuple(map(int, parts))


def _count(text: str, least: int) -> int:
    if not text.isdecimal() or int(text) < least:
        raise ValueError(f"expected a whole number from {least} up")
    return int(text)


def _flag(text: str) -> bool:
    return _choice(text, ("true", "false"), "value") == "true"


_READERS: dict[str, Callable[[str], Any]] = {
    "shape": _sizes,
    "dtype": lambda text: _choice(text, FLOAT_TYPES + QUANTISED_TYPES, "type"),
    "pass": lambda text: _choice(text, ("forward", "backward"), "pass"),
    "kernel": lambda text: text if text == "global" else _sizes(text),
    "stride": _sizes,
    "pad": lambda text: _sizes(text, 0),
    "dilation": _sizes,
    "ceil_mode": _flag,
    "count_include_pad": _flag,
    "p": float,
    "output": _sizes,
    "indices": lambda text: _choice(text, ("i64", "i32"), "index type"),
    "in_scale": float,
    "in_zero": int,
    "boxes": lambda text: _count(text, 1),
    "scale": float,
    "samples": lambda text: _count(text, 0),
    "aligned": _flag,
    "roi_reduce": lambda text: _choice(text, ("avg", "max"), "reduction"),
    "roi_border": lambda text: _choice(text, ("clamp", "zero"), "border"),
    "rotated": _flag,
    "angle_unit": lambda text: _choice(text, ("radians", "degrees"), "unit"),
    "clockwise": _flag,
    "levels": lambda text: _count(text, 1),
}
_OPERATORS = ("max", "avg", "lp", "subsample", "unpool", "roi_align", "roi_pool")


def _read_options(words: Sequence[str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for word in words:
        key, equals, text = word.partition("=")
        if not equals:
            raise ValueError(f"expected key=value, but found '{word}'")
        if _choice(key, _READERS, "key") in options:
            raise ValueError(f"'{key}' is given twice")
        try:
            options[key] = _READERS[key](text)
        except ValueError as error:
            raise ValueError(f"{word}: {error}") from None
    return options


def parse_problem(text: str) -> Problem:
    """Checks the form only. Whether the options make sense together is for poolgen to say."""
    op, *words = re.sub(r"\s*=\s*", "=", text.lower()).split()
    _choice(op, _OPERATORS, "operator")
    options = _read_options(words)
    shape = options.pop("shape", ())
    if not 3 <= len(shape) <= 5:
        raise ValueError("shape must be N x C x one to three sizes, such as shape=1x64x56x56")
    problem = Problem(op, shape, backward=options.pop("pass", "") == "backward")
    if problem.is_roi != ("boxes" in options):
        raise ValueError("roi_align and roi_pool need boxes=COUNT, and no other operator takes it")
    if op == "roi_pool" and options.get("roi_reduce") == "avg":
        raise ValueError("no peer has an averaging roi_pool, so its results cannot be checked")
    if not options.pop("count_include_pad", True):
        options["divisor"] = "valid"
    if options.get("kernel") == "global":
        options["kernel"] = problem.spatial
    for key in {"kernel", "stride", "pad", "dilation", "output"} & options.keys():
        if len(options[key]) == 1:
            options[key] *= problem.rank
        if len(options[key]) != problem.rank:
            raise ValueError(f"{key} needs one number, or one for each of {problem.rank} axes")
    return replace(problem.with_window(options.get("kernel", ())), **options)


def parse_layers(text: str, source: str) -> list[Layer]:
    layers: dict[str, Layer] = {}
    group = "core"
    for number, line in enumerate(text.splitlines(), 1):
        if heading := re.match(r"\s*#\s*group\s*:\s*(\S+)", line, re.IGNORECASE):
            group = heading[1].lower()
        words = line.partition("#")[0].split(maxsplit=1)
        if not words:
            continue
        name, origin = words[0], f"{source}:{number}"
        try:
            if (
                len(words) < 2
                or not re.fullmatch(r"[\w.-]+", name)
                or re.match(r"\w+\s*=", words[1])
            ):
                raise ValueError("expected NAME OP key=value ..., such as: a max shape=1x8x9x9 ...")
            if name in layers:
                raise ValueError(f"the name '{name}' is already used at {layers[name].origin}")
            layers[name] = Layer(name, group, parse_problem(words[1]), origin)
        except ValueError as error:
            raise BadInputError(f"{origin}: {error}") from None
    if not layers:
        raise BadInputError(f"{source} lists no layers")
    return list(layers.values())


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInputError(f"{path} is not UTF-8 text; save it in that encoding") from None


def read_layers(path: Path) -> list[Layer]:
    return parse_layers(read_text(path), str(path))


def select(layers: list[Layer], groups: Sequence[str], patterns: Sequence[str]) -> list[Layer]:
    """The layers in any of the groups whose names match any of the patterns. Empty means all."""
    try:
        for group in groups:
            _choice(group, dict.fromkeys(layer.group for layer in layers), "group")
        layers = [layer for layer in layers if not groups or layer.group in groups]
        names = [layer.name for layer in layers]
        chosen: set[str] = set()
        for pattern in patterns or ["*"]:
            chosen.update(fnmatch.filter(names, pattern) or [_choice(pattern, names, "layer")])
    except ValueError as error:
        raise BadInputError(str(error)) from None
    return [layer for layer in layers if layer.name in chosen]
