"""Counts the instructions that poolgen's arm-neon kernels and XNNPACK execute under qemu-aarch64.

Layers are channels-last, and are cut to one image. Where XNNPACK lacks the operator, a plain loop
at -O3 stands in. The figures are instruction counts, not times.

examples:
  tools/dev peers instructions --group core
  tools/dev peers instructions --layers mine.txt --page docs/performance.md

The status is 1 if any result is wrong or missing. A missed goal does not change it.
"""

import json
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

import torch

from peers import command, debian, emulator, native
from peers.cases import make_case
from peers.count_report import CountRow, markdown
from peers.errors import ToolError, UnsupportedError
from peers.kernels import Poolgen
from peers.layers import Layer
from peers.tensors import poison
from peers.toolchain import note


def measure(
    layer: Layer, poolgen: Poolgen, machine: emulator.Emulator, peers: dict[str, Path]
) -> CountRow:
    problem, line = layer.problem, layer.problem.line()
    row = CountRow(layer.name, line)
    torch.manual_seed(0)
    try:
        case = make_case(problem)
        outputs = case.fresh_outputs()
        operands = poolgen.arrange(problem, case.inputs | outputs)
    except (ToolError, UnsupportedError) as error:
        row.failures["poolgen"] = f"not run: {error}"
        return row

    def count(name: str, program: Callable[[], Path], description: native.Layer) -> None:
        for output in outputs.values():
            poison(output)
        try:
            instructions = machine.count(program(), description, operands)
            if difference := case.difference(outputs):
                raise ToolError(f"MISMATCH: {difference}")
            row.instructions[name] = instructions
        except ToolError as error:
            row.failures[name] = str(error)
            note(f"FAILED: {layer.name}, {name}: {error}")

    with tempfile.TemporaryDirectory() as folder:
        count(
            "poolgen",
            lambda: machine.link_kernel(poolgen.generate([line], "arm-neon", Path(folder))),
            native.Layer(boxes=problem.boxes),
        )
    for name, program in peers.items():
        with suppress(UnsupportedError):
            count(name, program.resolve, native.describe(case))
            break
    return row


def one_image(layer: Layer) -> Layer:
    shape = (1, *layer.problem.shape[1:])
    return replace(layer, problem=replace(layer.problem, shape=shape, channels_last=True))


def main() -> bool:
    parser = command.make_parser("tools/dev peers instructions", __doc__)
    command.add_layer_options(parser, "instructions")
    options = parser.parse_args()
    layers = [one_image(layer) for layer in command.chosen_layers(options)]
    poolgen = Poolgen(options.build)
    poolgen.validate(layers)
    torch.set_num_threads(1)
    machine = emulator.Emulator()
    peers = {}
    try:
        peers["XNNPACK"] = machine.xnnpack()
    except ToolError as error:
        note(f"warning: XNNPACK is left out: {error}")
    peers["plain loop"] = machine.plain_loop()

    rows = []
    for number, layer in enumerate(layers, 1):
        rows.append(row := measure(layer, poolgen, machine, peers))
        note(f"[{number}/{len(layers)}] {layer.name}: {row.instructions}")

    setting = (
        f"qemu-aarch64 {machine.version} as a {emulator.CPU}; "
        f"XNNPACK {debian.XNNPACK_VERSION if 'XNNPACK' in peers else '(left out)'}; "
        f"plain loops by g++ {machine.compiler_version} at -O3."
    )
    results = {"setting": setting, "rows": [asdict(row) | {"ratio": row.ratio} for row in rows]}
    command.publish(options, markdown(setting, rows), json.dumps(results, indent=1))
    return not any(row.failures for row in rows)


if __name__ == "__main__":
    command.exit_with(main)
