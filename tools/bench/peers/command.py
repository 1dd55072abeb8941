"""What the comparisons' commands share: options, the loop over layers, output and errors."""

import argparse
import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from peers import page, report
from peers.errors import BadInputError, ToolError, UnsupportedError
from peers.layers import DEFAULT_LIST, Layer, known_names, read_layers, select
from peers.results import BEST_PEER, Results, Row
from peers.toolchain import ROOT, cpu_name, note

CPU_TARGETS = ("host", "x86-avx2", "x86-avx512", "x86-sse4", "arm-neon")
# Those that are usually fastest come first, so that the sweep can cut the others off early.
PEERS = ("opencv", "onednn", "xnnpack", "ort", "inductor", "mmcv", "torch")
LOOPS = ("native", "plain")  # for this CPU's instructions, and for those of x86-sse4
BOX_PEERS = ("native", "mmcv", "torch")  # no others have rotated boxes or volumes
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
    add_output_options(parser, section)


def add_output_options(parser: argparse.ArgumentParser, section: str) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print JSON instead of Markdown")
    add("--page", type=Path, metavar="FILE", help="store the results for this page, and update it")
    add("--section", default=section, metavar="NAME", help=f"of that page (default: {section})")


def add_timing_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--layout", choices=LAYOUTS, default="both", help="channels first or last, at any rank")
    add("--target", choices=CPU_TARGETS, default="host", help="of poolgen's kernels")
    add("--seconds", type=float, default=1, help="stop repeating a layer after about this long")


def add_rival_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--against", type=Path, metavar="DIR", help="also time the kernels of this other build")
    add_list(parser, "--peer", "NAME", f"only these of {', '.join(PEERS + LOOPS)}")
    add("--no-peers", action="store_true", help="time only poolgen and the streaming loop")


def chosen_peers(options: argparse.Namespace) -> list[str]:
    # A plain loop is no library, so it takes part only when it is named.
    chosen = known_names(options.peer, PEERS + LOOPS if options.peer else PEERS, "peer")
    return [] if options.no_peers else chosen


def other_build_remark(options: argparse.Namespace) -> str:
    return f"the other build is {build_id(options.against)}" if options.against else ""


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
    if options.page:
        page.check(options.page, options.section)
    return select(read_layers(options.layers), options.group, options.only)


def build_id(build: Path) -> str:
    parts = ("bin/poolgen", "libexec/poolgen/poolgen-compile", "lib/libpoolgen_runtime.a")
    contents = b"".join(built_file(build, name).read_bytes() for name in parts)
    return hashlib.sha256(contents).hexdigest()[:12]


def new_results(comparison: str, options: argparse.Namespace) -> Results:
    layers = options.layers.name
    return Results(comparison, layers, cpu_name(), options.target, build_id(options.build))


def compare(
    options: argparse.Namespace,
    results: Results,
    layers: Sequence[Layer],
    measure: Callable[[Layer, Row], None],
) -> bool:
    """Has `measure` fill in a row for each layer, and reports them. True if nothing failed."""
    for number, layer in enumerate(layers, 1):
        problem = layer.problem
        row = Row(layer.name, layer.group, problem.layout, problem.line(), problem.boxes)
        try:
            measure(layer, row)
        except (ToolError, UnsupportedError) as error:
            row.failures["poolgen"] = f"not run: {' '.join(str(error).split())}"
        add_row(results, row, f"[{number}/{len(layers)}] ")
    return publish(options, results)


def add_row(results: Results, row: Row, progress: str = "") -> None:
    results.rows.append(row)
    figures = (f"{f.name} {report.ratio_cell(f.of(row))}" for f in results.figures)
    note(f"{progress}{row.name}: {'; '.join(figures)}")


def publish(options: argparse.Namespace, results: Results) -> bool:
    """Prints the results, and stores them if there is a page. True if nothing failed."""
    print(json_text(results) if options.json else report.markdown(results))
    if options.page:
        older = page.store(options.page, options.section, results)
        page.redraw(options.page)
        count = len(results.rows)
        note(f"'{options.section}' has {count} new rows, and {older} older ones of this build")
    return not any(row.failures for row in results.rows)


def json_text(results: Results) -> str:
    data = results.to_json()
    for row, entry in zip(results.rows, data["rows"], strict=True):
        entry |= {results.unit: row.costs, "failures": row.failures, "boxes": row.boxes}
        entry |= {"schedule": row.schedules.get("poolgen", ""), "best_peer": row.best_peer}
        entry["speedup"] = row.ratio(BEST_PEER, "poolgen")
    return json.dumps(data, indent=1)


def exit_with(main: Callable[[], bool]) -> NoReturn:
    """The status is 0 if `main` found everything right, 1 if not, and 2 for bad input."""
    try:
        sys.exit(0 if main() else 1)
    except (BadInputError, ToolError, OSError) as error:
        note(f"error: {error}")
        sys.exit(2 if isinstance(error, BadInputError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
