"""Times random realistic layers, fixed and with `?` and strides, and lists the worst first.

examples:
  tools/dev peers sweep --draws 40
  tools/dev peers sweep --draws 400 --compile-only
  tools/dev peers sweep --draws 400 --out sweep.json --minutes 5
  tools/dev peers sweep --field images --variant dyn-strided --no-peers --against ../old/build
  tools/dev peers sweep --field rotated,volume_boxes --draws 20
  tools/dev peers sweep --only 3,8-15 --target arm-neon
  tools/dev peers sweep --draws 16 --search 20
  tools/dev peers sweep 'max shape=1x?1080x?1920x3 layout=nhwc dtype=u8 kernel=7 stride=1 pad=3'

The status is 1 if one of poolgen's results is wrong or missing, and 3 if --minutes ran out first.
"""

import argparse
import faulthandler
import math
import os
import sys
import time
from dataclasses import replace
from pathlib import Path

from peers import command, page
from peers.errors import BadInputError, ToolError, UnsupportedError
from peers.layers import known_names
from peers.results import VARIANTS, Results, Row
from peers.sweep_summary import badness, has_failed, sweep_summary, worst_first
from peers.toolchain import note
from speed_sweep import draws, variants
from speed_sweep.draws import Draw
from speed_sweep.fields import FIELD_NAMES

UNFINISHED_STATUS = 3
SECTION = "sweep"  # of a result file


def above_zero(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not '{text}'")
    return float(text)


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers sweep", __doc__)
    parser.epilog = variants.__doc__
    add = parser.add_argument
    add(
        "problems",
        nargs="*",
        metavar="LINE",
        help="in place of draws; ?64 is a ? that is run at 64",
    )
    add("--lines", type=Path, metavar="FILE", help="a file of such lines")
    add("--seed", type=command.positive, default=1, metavar="N", help="of the draws (1)")
    add("--draws", type=command.positive, default=64, metavar="N", help="the draws below N (64)")
    command.add_list(parser, "--only", "N[-M]", "the draws or lines with these numbers")
    command.add_list(parser, "--field", "NAME", f"only draws of {', '.join(FIELD_NAMES)}")
    command.add_list(parser, "--variant", "NAME", "only these beside `fixed`; see below")
    add(
        "--target", choices=command.CPU_TARGETS, default="host", help="arm-neon counts instructions"
    )
    command.add_rival_options(parser)
    add("--search", type=command.positive, metavar="SECONDS", help="also tune each fixed kernel")
    add("--seconds", type=float, default=0.7, help="stop repeating a draw after this long (0.7)")
    add("--limit", type=above_zero, default=2, metavar="SECONDS", help="stop a longer call (2)")
    add("--compile-only", action="store_true", help="fill the cache of kernels, and time nothing")
    add("--jobs", type=command.positive, default=os.cpu_count(), metavar="N", help="of compiling")
    add("--out", type=Path, metavar="FILE", help="keep the results as JSON, and resume from there")
    add("--minutes", type=above_zero, default=math.inf, help="start no draw after this long")
    add("--again", action="store_true", help="measure even the draws that --out already has")
    add("--show", type=Path, metavar="FILE", help="report such a file, and measure nothing")
    command.add_output_options(parser, SECTION)
    options = parser.parse_intermixed_args()
    if options.minutes < math.inf and not options.out:
        parser.error("--minutes needs --out FILE, from which the next run resumes")
    return options


def chosen_draws(options: argparse.Namespace) -> list[Draw]:
    numbers = draws.draw_numbers(options.only)
    if options.problems or options.lines:
        given = draws.given_draws(options.problems, options.lines)
        chosen = [draw for draw in given if int(draw.name) in numbers or not numbers]
    else:
        box_fields = draws.names_box_fields(options.field)
        chosen = [draws.draw(options.seed, n, box_fields) for n in numbers or range(options.draws)]
        if options.target == "arm-neon":
            chosen = [draws.for_emulator(draw) for draw in chosen]
    fields = known_names(options.field, [*FIELD_NAMES, "given"], "field")
    if not (chosen := [draw for draw in chosen if draw.field in fields]):
        raise BadInputError("no draw or line is left; check --only, --field and --draws")
    names = known_names(
        options.variant or (["fixed"] if options.search else []), VARIANTS, "variant"
    )
    return [draw.with_only(names) for draw in chosen]


def read_results(path: Path) -> Results:
    sections = page.read_data(path)
    if set(sections) != {SECTION} or sections[SECTION].comparison != "sweep":
        raise BadInputError(f"{path} is not a file that `tools/dev peers sweep --out` wrote")
    return sections[SECTION]


def earlier_rows(options: argparse.Namespace, results: Results) -> dict[str, Row]:
    """Those of --out. Results of different builds or settings are never mixed."""
    if not options.out or not options.out.exists():
        return {}
    earlier = read_results(options.out)
    if replace(earlier, rows=[]) == results:
        return {row.layer: row for row in earlier.rows}
    if options.again:
        return {}
    raise BadInputError(
        f"{options.out} has results of another build, seed, machine or choice of contenders; "
        "give another --out, or --again to replace them"
    )


def is_measured(draw: Draw, row: Row | None) -> bool:
    if not row or (row.problem, row.boxes) != (draw.problem.line(), draw.problem.boxes):
        return False
    return "sweep" in row.failures or draw.lines(draw.problem).items() <= row.lines.items()


def report(options: argparse.Namespace, results: Results) -> None:
    text = f"{worst_first(results)}\n\n{sweep_summary(results)}"
    print(command.json_text(results) if options.json else text)
    if options.page:
        rows = [replace(row, lines={}, schedules={}) for row in results.rows]
        page.store(options.page, options.section, replace(results, rows=rows))
        page.redraw(options.page)


def main() -> bool:
    deadline_from = time.monotonic()
    options = parse_options()
    if options.page:
        page.check(options.page, options.section)
    if options.show:
        results = read_results(options.show)
        numbers, fields = (
            draws.draw_numbers(options.only),
            known_names(options.field, [*FIELD_NAMES, "given"], "field"),
        )
        results.rows = [
            r
            for r in results.rows
            if r.group in fields and (int(r.layer) in numbers or not numbers)
        ]
        report(options, results)
        return not any(map(has_failed, results.rows))
    chosen = chosen_draws(options)
    if not options.peer and all(draw.problem.needs_grid_sample for draw in chosen):
        options.peer = command.BOX_PEERS

    from speed_sweep.measure import Sweep  # PyTorch takes seconds to load

    sweep = Sweep(options)
    for draw in chosen:
        sweep.validate(draw)
    if options.compile_only:
        return sweep.compile(chosen)
    machine = sweep.machine
    source = "given lines" if chosen[0].field == "given" else f"seed {options.seed}"
    remarks = (
        command.other_build_remark(options),
        options.search and f"searches of {options.search} s",
    )
    results = Results("sweep", source, machine.cpu, options.target, command.build_id(options.build))
    results.versions, results.unit = machine.versions, machine.unit
    results.remark = "; ".join(filter(None, remarks))
    rows = earlier_rows(options, results)

    def save(*pending: Row) -> None:
        if options.out:
            everything = rows | {row.layer: row for row in pending}
            ordered = sorted(everything.values(), key=lambda row: int(row.layer))
            page.write_data(options.out, {SECTION: replace(results, rows=ordered)})

    save()
    left = [draw for draw in chosen if options.again or not is_measured(draw, rows.get(draw.name))]
    faulthandler.enable()
    for done, draw in enumerate(left):
        if done and time.monotonic() - deadline_from > 60 * options.minutes:
            note(f"{len(left) - done} draws are left; the same command without --again goes on")
            sys.exit(UNFINISHED_STATUS)
        problem = draw.problem
        row = Row(draw.name, draw.field, problem.layout, problem.line(), problem.boxes)
        start = time.monotonic()
        try:
            sweep.compile([draw])
            # This row stays if a kernel crashes the process, so that the next run gets past it.
            save(replace(row, failures={"sweep": "the run crashed or was killed; try --again"}))
            try:
                sweep.measure(draw, row)
            except (ToolError, UnsupportedError) as error:
                row.failures["sweep"] = " ".join(str(error).split())
            rows[draw.name] = row
        finally:
            save()
        took = f"worst ratio {badness(row):.2f}, in {time.monotonic() - start:.1f} s"
        note(f"[{done + 1}/{len(left)}] draw {draw.name}: {took}: {row.problem}")

    results.rows = [rows[draw.name] for draw in chosen]
    report(options, results)
    return not any(map(has_failed, results.rows))


if __name__ == "__main__":
    command.exit_with(main)
