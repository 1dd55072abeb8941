"""Counts the instructions that poolgen's arm-neon kernels and XNNPACK execute under qemu-aarch64.

Layers are channels-last, and are cut to one image. Where XNNPACK lacks the operator, a plain loop
at -O3 stands in. The figures are instruction counts, not times.

examples:
  tools/dev peers instructions --group core
  tools/dev peers instructions --layers mine.txt --page docs/performance.md

The status is 1 if any result is wrong or missing.
"""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from peers import command, debian, emulator, native
from peers.cases import make_case
from peers.errors import ToolError
from peers.kernels import Poolgen
from peers.layers import Layer
from peers.results import Row
from peers.toolchain import note
from peers.trial import Outputs, admit


def measure(
    poolgen: Poolgen, machine: emulator.Emulator, peers: dict[str, Path], layer: Layer, row: Row
) -> None:
    problem = layer.problem
    torch.manual_seed(0)
    case = make_case(problem)
    outputs = case.fresh_outputs()
    operands = poolgen.arrange(problem, case.inputs | outputs)

    def count_own() -> tuple[float, Outputs]:
        with tempfile.TemporaryDirectory() as folder:
            program = machine.link_kernel(poolgen.generate([row.problem], "arm-neon", Path(folder)))
            return machine.count(
                program, bytes(native.Layer(boxes=problem.boxes)), operands
            ), outputs

    def count_peer(program: Path) -> tuple[float, Outputs]:
        return machine.count(program, bytes(native.describe(case)), operands), outputs

    row.costs = admit(row, case, outputs, [("poolgen", count_own)])
    for name, program in peers.items():
        row.costs |= admit(row, case, outputs, [(name, partial(count_peer, program))])
        if name in row.costs or name in row.failures:
            break


def one_image(layer: Layer) -> Layer:
    shape = (1, *layer.problem.shape[1:])
    return replace(layer, problem=replace(layer.problem, shape=shape, channels_last=True))


def main() -> bool:
    parser = command.make_parser("tools/dev peers instructions", __doc__)
    command.add_layer_options(parser, "instructions")
    parser.set_defaults(target="arm-neon")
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

    results = command.new_results("instructions", options)
    results.cpu, results.unit = machine.name, "instructions"
    results.versions = {
        "XNNPACK": debian.XNNPACK_VERSION if "XNNPACK" in peers else "(left out)",
        "g++": machine.compiler_version,
    }
    return command.compare(options, results, layers, partial(measure, poolgen, machine, peers))


if __name__ == "__main__":
    command.exit_with(main)
