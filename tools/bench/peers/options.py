"""Times what a clamp, a pad mode or `min` adds, beside the same layer without it.

examples:
  tools/dev peers options --only clamp
  tools/dev peers options --page docs/performance.md
"""

import json
from collections.abc import Iterator

from peers import command, page
from peers.errors import BadInputError
from peers.results import Results, Row
from peers.toolchain import cpu_name, run

# A group, a name, the plain line, the line with the option, and any size for their `?`s.
Pair = tuple[str, str, str, str, str]

_NETWORK_SHAPES = {"nchw": "1x64x112x112", "nhwc": "1x112x112x64"}
_IMAGE_SHAPES = {"nchw": "1x1x1080x1920", "nhwc": "1x1080x1920x3"}


def _pairs(layout: str) -> Iterator[Pair]:
    for dtype in ("u8", "f32"):
        for window in ("kernel=2", "kernel=3 stride=2 pad=1", "kernel=3 stride=1 pad=1"):
            keys = f"shape={_NETWORK_SHAPES[layout]} layout={layout} dtype={dtype} {window}"
            for operator in ("max", "avg"):
                line = f"{operator} {keys}"
                yield (
                    "clamp",
                    f"{operator} {dtype} {window}",
                    line,
                    line + " post={clamp(y,1,6)}",
                    "",
                )
            yield "min", f"{dtype} {window}", f"max {keys}", f"min {keys}", ""

    image = _IMAGE_SHAPES[layout]
    for shape, size in ((image, ""), (image.replace("1080x1920", "?x?"), f"shape={image}")):
        for side in (3, 7, 31):
            name = f"u8 kernel={side}{' dynamic' * bool(size)}"
            keys = f"shape={shape} layout={layout} dtype=u8 kernel={side} stride=1"
            keys += f" pad={side // 2}{' strided=true' * bool(size)}"
            yield "min", name, f"max {keys}", f"min {keys}", size
            # The other modes only repeat taps that a minimum has anyway.
            for operator, mode in (("avg", "reflect"), ("avg", "edge"), ("min", "constant")):
                line = f"{operator} {keys}"
                yield "border", f"{operator} {name} {mode}", line, f"{line} pad_mode={mode}", size


def main() -> bool:
    parser = command.make_parser("tools/dev peers options", __doc__)
    command.add_list(parser, "--only", "GROUP", "only some of clamp, border and min")
    command.add_output_options(parser, "options")
    command.add_timing_options(parser)
    options = parser.parse_args()
    if options.page:
        page.check(options.page, options.section)

    seconds = max(options.seconds / 4, 0.001)  # 0 means as briefly as possible
    build = command.build_id(options.build)
    results = Results("options", "options.py", cpu_name(), options.target, build)
    for layout in ("nhwc" if last else "nchw" for last in command.LAYOUTS[options.layout]):
        for group, name, plain, changed, size in _pairs(layout):
            if options.only and group not in options.only:
                continue
            report = run(
                *(command.built_file(options.build, "bin/poolgen"), "bench", plain, changed),
                *("--json", "--target", options.target, "--seconds", str(seconds)),
                *(["--at", size] if size else []),
            )
            row = Row(f"{group}: {name}", group, layout, changed)
            for who, kernel in zip(
                ("plain", "poolgen"), json.loads(report)["kernels"], strict=True
            ):
                row.costs[who] = kernel["seconds"]
            command.add_row(results, row)
    if not results.rows:
        raise BadInputError("--only takes clamp, border and min")
    return command.publish(options, results)


if __name__ == "__main__":
    command.exit_with(main)
