"""The options and the error handling that the comparisons' commands share."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from peers.errors import BadInputError, ToolError
from peers.layers import DEFAULT_LIST, Layer, read_layers, select
from peers.page import rewrite_section, split_at_section
from peers.toolchain import ROOT, note

CPU_TARGETS = ("host", "x86-avx2", "x86-avx512", "arm-neon")
LAYOUTS = {"nchw": [False], "nhwc": [True], "both": [False, True]}


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not '{text}'")
    return int(text)


def add_list(parser: argparse.ArgumentParser, flag: str, item: str, help_text: str) -> None:
    parser.add_argument(
        flag,
        action="extend",
        type=lambda text: [word.strip() for word in text.split(",")],
        default=[],
        metavar=f"{item}[,...]",
        help=help_text,
    )


def make_parser(program: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program, description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--build", type=Path, default=ROOT / "build", metavar="DIR", help="poolgen's build folder"
    )
    return parser


def add_layer_options(
    parser: argparse.ArgumentParser, section: str, layers: Path = DEFAULT_LIST
) -> None:
    add = parser.add_argument
    add("--layers", type=Path, default=layers, metavar="FILE", help="another layer list")
    add_list(parser, "--group", "GROUP", "only these groups of the list")
    add_list(parser, "--only", "NAME", "only these layers; * and ? are wildcards")
    add("--json", action="store_true", help="print JSON instead of Markdown")
    add("--page", type=Path, metavar="FILE", help="also write the tables into this Markdown page")
    add(
        "--section",
        default=section,
        metavar="NAME",
        help=f"between <!-- begin NAME --> and <!-- end NAME --> (default: {section})",
    )


def add_timing_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--layout", choices=LAYOUTS, default="both", help="channels first or last, at any rank")
    add("--target", choices=CPU_TARGETS, default="host", help="of poolgen's kernels")
    add("--seconds", type=float, default=1, help="stop repeating a layer after about this long")


def built_file(build: Path, name: str) -> Path:
    if not (path := build.resolve() / name).exists():
        raise BadInputError(f"{path} is missing; run tools/dev build, or give --build DIR")
    return path


def in_layouts(layers: list[Layer], layout: str) -> list[Layer]:
    return [
        replace(layer, problem=replace(layer.problem, channels_last=channels_last))
        for layer in layers
        for channels_last in LAYOUTS[layout]
    ]


def chosen_layers(options: argparse.Namespace) -> list[Layer]:
    """Checks the page as well, so that a long run cannot end with nowhere to write."""
    if options.page:
        split_at_section(options.page, options.section)
    return select(read_layers(options.layers), options.group, options.only)


def publish(options: argparse.Namespace, markdown: str, json_text: str) -> None:
    print(json_text if options.json else markdown)
    if options.page:
        rewrite_section(options.page, options.section, markdown)


def exit_with(main: Callable[[], bool]) -> NoReturn:
    """The status is 0 if `main` found everything right, 1 if not, and 2 for bad input."""
    try:
        sys.exit(0 if main() else 1)
    except (BadInputError, ToolError, OSError) as error:
        note(f"error: {error}")
        sys.exit(2 if isinstance(error, BadInputError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
