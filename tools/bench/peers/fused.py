"""Times fused kernels beside the same blocks in eager PyTorch, Inductor, ONNX Runtime and OpenCV.

examples:
  tools/dev peers fused --only 'affine*'
  tools/dev peers fused --page docs/performance.md
"""

import argparse
from collections.abc import Iterator
from fnmatch import fnmatch

import onnx
import onnx.parser
import torch
from torch import Tensor

from peers import command, native, page
from peers.blocks import BLOCKS, Block
from peers.errors import BadInputError, ToolError
from peers.inductor import Inductor
from peers.kernels import Poolgen
from peers.opencv import import_cv2
from peers.results import Results, Row
from peers.tensors import allocate
from peers.timing import Timer, least_times, python_timer
from peers.toolchain import cpu_name

# A name, a timer that has run once, and what that gave.
Contenders = Iterator[tuple[str, Timer, Tensor]]


def parse_options() -> argparse.Namespace:
    parser = command.make_parser("tools/dev peers fused", __doc__)
    command.add_list(parser, "--only", "NAME", "only these blocks; * and ? are wildcards")
    command.add_output_options(parser, "fused")
    command.add_timing_options(parser)
    parser.add_argument("--no-peers", action="store_true", help="time only poolgen")
    return parser.parse_args()


def row_of(block: Block, channels_last: bool) -> Row:
    batch, channels, *spatial = block.shape
    axes = "hw"[-len(spatial) :]
    layout = f"n{axes}c" if channels_last else f"nc{axes}"
    stored = (batch, *spatial, channels) if channels_last else block.shape
    operator, keys = block.keys.split(maxsplit=1)
    line = f"{operator} shape={'x'.join(map(str, stored))} layout={layout} {keys}"
    return Row(block.name, block.group, layout, line)


def ort_contenders(block: Block, inputs: list[Tensor], like_y: Tensor) -> Contenders:
    """Its pools take only channels-first tensors, so it gets those whatever the layout."""
    operands = [*(tensor.contiguous() for tensor in inputs), like_y.contiguous().clone()]
    types = {torch.float32: "float", torch.uint8: "uint8"}
    declared = [
        f"{types[tensor.dtype]}{list(tensor.shape) or ''} {name}"
        for name, tensor in zip(("x", *block.operands, "y"), operands, strict=True)
    ]
    text = f"""<ir_version: 9, opset_import: ["" : 18]>
        block ({", ".join(declared[:-1])}) => ({declared[-1]}) {{ {block.onnx} }}"""
    model = onnx.parser.parse_model(text).SerializeToString()
    for optimise in (True, False):
        operands[-1] = torch.zeros_like(operands[-1])
        job = native.Job(native.ort().make_job, (model, len(model), optimise), list(operands), 1)
        job(1)
        yield f"ort/{'optimised' if optimise else 'plain'}", job, operands[-1]


def peer_contenders(block: Block, row: Row, inputs: list[Tensor], expected: Tensor) -> Contenders:
    if block.opencv:
        cv2, call, y = import_cv2(), block.opencv, torch.zeros_like(expected)
        cv2.setNumThreads(1)
        images = inputs[0][0, 0].numpy(), y[0, 0].numpy()
        call(cv2, *images)
        yield "opencv/own call", python_timer(lambda: call(cv2, *images)), y
        return
    yield "torch/eager", python_timer(lambda: block.eager(*inputs)), expected
    yield from ort_contenders(block, inputs, expected)
    compiled = Inductor(1).function_of(row.problem, block.eager, inputs)
    yield "inductor/compiled", python_timer(compiled), compiled()[0]


def share_wrong(actual: Tensor, expected: Tensor) -> float:
    is_close = torch.isclose(actual.double(), expected.double(), rtol=1e-4, atol=1e-5)
    return 1 - float(is_close.double().mean())


def measure(options: argparse.Namespace, poolgen: Poolgen, block: Block, row: Row) -> None:
    x = allocate(block.shape, block.dtype, not row.channels_first)
    x.normal_() if x.is_floating_point() else x.random_()
    inputs = [x, *(make() for make in block.operands.values())]
    expected = block.eager(*inputs)
    y = allocate(expected.shape, expected.dtype, not row.channels_first)

    job = poolgen.line_job(row.problem, options.target, [*inputs, y])
    job(1)
    row.schedules["poolgen"] = poolgen.schedule_of(job)
    contenders: list[tuple[str, Timer, Tensor]] = [("poolgen", job, y)]
    if not options.no_peers:
        contenders += peer_contenders(block, row, inputs, expected)
    timers: dict[str, Timer] = {}
    for name, timer, result in contenders:
        # A comparison can go either way near a tie, and OpenCV rounds its mean to a code first.
        allowed = 5e-3 if name.startswith("opencv") else 1e-4 if "where(y" in block.keys else 0
        if (wrong := share_wrong(result, expected)) > allowed:
            row.failures[name] = f"{wrong:.2%} of its result is wrong"
        else:
            timers[name] = timer
    timers["stream"] = poolgen.stream_over(inputs, [y], 1)
    row.costs = least_times(timers, [name for name in timers if "/" in name], options.seconds)


def main() -> bool:
    options = parse_options()
    if options.page:
        page.check(options.page, options.section)
    poolgen = Poolgen(options.build)
    torch.set_num_threads(1)
    torch.manual_seed(1)
    results = Results(
        "peers", "blocks.py", cpu_name(), options.target, command.build_id(options.build)
    )
    for block in BLOCKS:
        if not any(fnmatch(block.name, pattern) for pattern in options.only or ["*"]):
            continue
        for channels_last in set(block.layouts) & set(command.LAYOUTS[options.layout]):
            row = row_of(block, channels_last)
            try:
                measure(options, poolgen, block, row)
            except ToolError as error:
                row.failures["poolgen"] = f"not run: {' '.join(str(error).split())}"
            command.add_row(results, row)
    if not results.rows:
        raise BadInputError(f"--only takes {', '.join(block.name for block in BLOCKS)}")
    return command.publish(options, results)


if __name__ == "__main__":
    command.exit_with(main)
