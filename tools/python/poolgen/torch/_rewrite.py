"""The pass that puts poolgen's kernels into one of Inductor's graphs."""

import hashlib
import json
import operator
import re
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, fx
from torch._inductor import config, ir, lowering
from torch._inductor.custom_graph_pass import CustomGraphPass, get_hash_for_files
from torch._inductor.runtime.cache_dir_utils import cache_dir
from torch._inductor.virtualized import V
from torch.fx.experimental.symbolic_shapes import is_concrete_int

from poolgen._errors import ProblemError
from poolgen._library import write_whole
from poolgen._problem import Problem
from poolgen.torch import _gain, _neighbours, _sites
from poolgen.torch._fallback import obstacle, warn
from poolgen.torch._graph_operator import KERNEL, parse, text_of
from poolgen.torch._graph_pools import GraphPool, recognise
from poolgen.torch._kernels import Family
from poolgen.torch._layer import Layer, is_channels_last

aten, prims = torch.ops.aten, torch.ops.prims


class Rewrite(CustomGraphPass):
    """Serves the forward and the backward graph that come from one of TorchDynamo's."""

    def __init__(self, graph: fx.GraphModule, options: dict[str, Any]) -> None:
        self._users_pass = options.get(
            "post_grad_custom_post_pass", config.post_grad_custom_post_pass
        )
        facts = (
            get_hash_for_files(tuple(sorted(map(str, Path(__file__).parent.glob("*.py"))))),
            graph.print_readable(print_output=False, include_stride=True),
            (torch.is_grad_enabled(), config.freezing, _sites.takes_everything),
            {name: value for name, value in options.items() if not callable(value)},
        )
        self._key = hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
        # Inductor skips the pass when it finds a graph in its cache, so the report's rows go there.
        self._notes = Path(cache_dir(), "poolgen", self._key)

    def uuid(self) -> Any:
        if self._users_pass is None:
            return self._key
        theirs = self._users_pass.uuid() if isinstance(self._users_pass, CustomGraphPass) else None
        return theirs and (self._key, theirs)

    def rows(self) -> list[_sites.Row]:
        files = sorted(self._notes.glob("*.json"), reverse=True)
        return [tuple(row) for file in files for row in json.loads(file.read_text())]

    def __call__(self, graph: fx.Graph) -> None:
        if self._users_pass is not None:
            self._users_pass(graph)
        rows = []
        for node in list(graph.nodes):
            if not node._erased and (pool := recognise(node)):
                name = node.target.name().partition("::")[2]
                rows.append((_path_of(node), _PLAIN_NAMES.get(name, name), *_treat(node, pool)))
                if name.startswith("avg_pool") and not node._erased:
                    _spell_out_sizes(node, 3 if "3d" in name else 2)
            elif node.target is torch.ops.poolgen.forward.default:
                rows.append((_path_of(node), node.args[1], "poolgen", "a converted module"))
        is_backward = any(node.name.startswith("tangents") for node in graph.nodes)
        self._notes.mkdir(parents=True, exist_ok=True)
        text = json.dumps(rows).encode()
        # The branches of a condition are graphs of their own, so a pass may have several.
        name = f"{'backward' if is_backward else 'forward'}-{hashlib.sha256(text).hexdigest()[:8]}"
        write_whole(self._notes / f"{name}.json", text)


_PLAIN_NAMES = {"_low_memory_max_pool_with_offsets": "max_pool", "mean.dim": "adaptive_avg_pool"}


def _spell_out_sizes(node: fx.Node, rank: int) -> None:
    """PyTorch takes one size for all axes, but Inductor fails on that in an average's gradient."""
    node.args = tuple(
        [*item] * rank if isinstance(item, list) and len(item) == 1 else item for item in node.args
    )


def _path_of(node: fx.Node) -> str:
    stack = node.meta.get("nn_module_stack") or node.meta.get("fwd_nn_module_stack") or {}
    paths = [path for path, _ in stack.values()]
    names = re.findall(r"\w+", paths[-1] if paths else "")[2:]  # after L['self']
    return ".".join(name for name in names if name != "_modules")


def _treat(node: fx.Node, pool: GraphPool) -> tuple[str, str]:
    """Replaces the node if that gains. Returns what will run it, and the problem or the reason."""
    if isinstance(pool.layer, str):
        return "Inductor", pool.layer
    first = pool.inputs[0].meta["val"]
    if case := obstacle(first):
        return "Inductor", f"no kernel for {case}"
    extents = _extents_of(pool)
    is_batch = len(extents) == pool.layer.rank + 2
    extents = extents if is_batch else [1, *extents]
    shape = tuple(map(_typical, extents))
    if 0 in shape or 0 in pool.layer.output:
        return "Inductor", "its input or output is empty"
    layer = pool.layer._replace(channels_last=is_batch and _will_be_channels_last(pool))
    if reason := _gain.loss_in_graph(layer, shape, pool.source is not None):
        return "Inductor", reason

    block = _neighbours.Block(pool.inputs, None, None, [])
    if is_batch and pool.source is None and not layer.indices and not layer.has_boxes:
        block = _neighbours.around(node, pool.inputs[0])
    family = Family(
        layer, first.dtype, "forward" if pool.source is None else "backward", 1, block.fusion
    )
    try:
        line = Problem(family.line([(n,) if isinstance(n, int) else None for n in extents])).text
    except ProblemError as error:
        warn(layer.kind, f"this problem ({error})")
        return "Inductor", f"no kernel for this problem ({error})"
    _replace(node, pool, layer, block, is_batch)
    return "poolgen", line


def _extents_of(pool: GraphPool) -> list[Any]:
    """Those of x, each a number or a symbol."""
    if isinstance(pool.source, list):
        extents = [n.meta["val"] if isinstance(n, fx.Node) else n for n in pool.source]
    else:
        extents = (pool.source or pool.inputs[0]).meta["val"].shape
    return [int(n) if is_concrete_int(n) else n for n in extents]


def _typical(extent: Any) -> int:
    """A size that depends on data has no example, and is taken to be moderate."""
    return extent if isinstance(extent, int) else extent.node.hint or 64


def _will_be_channels_last(pool: GraphPool) -> bool:
    """Inductor stores images channels last from a convolution on, whatever the graph's strides."""
    start = pool.inputs[0]
    value = start.meta["val"]
    if isinstance(pool.source, list) or _typical(value.size(1)) == 1:
        return False
    if is_channels_last(value) or (pool.source and is_channels_last(pool.source.meta["val"])):
        return True
    if value.dim() != 4 or not config.layout_optimization or _counts_on_strides(start.graph):
        return False
    seen, waiting = {start}, [start]
    while waiting:
        node = waiting.pop()
        if node.target in (aten.convolution.default, aten.convolution_backward.default):
            return True
        for source in node.all_input_nodes:
            image = source.meta.get("val")
            if source not in seen and (not isinstance(image, Tensor) or image.dim() == 4):
                seen.add(source)
                waiting.append(source)
    return False


def _counts_on_strides(graph: fx.Graph) -> bool:
    return any("as_strided" in str(node.target) for node in graph.nodes)


def _replace(
    node: fx.Node, pool: GraphPool, layer: Layer, block: _neighbours.Block, is_batch: bool
) -> None:
    graph = node.graph

    def add(target: Any, *arguments: Any) -> fx.Node:
        new = graph.call_function(target, arguments)
        with V.fake_mode:
            new.meta["val"] = target(*fx.map_arg(arguments, lambda source: source.meta["val"]))
        return new

    def cast(source: fx.Node, dtype: torch.dtype) -> fx.Node:
        if source.meta["val"].dtype == dtype:
            return source
        return add(prims.convert_element_type.default, source, dtype)

    if block.last is not None:
        olds = {block.last: 0}
    elif isinstance(node.meta["val"], Tensor):
        olds = {node: 0}
    else:
        olds = {user: user.args[1] for user in node.users}

    with graph.inserting_before(block.last or node):
        inputs, extents = list(block.inputs), []
        if layer.has_boxes:
            inputs[1] = cast(inputs[1], torch.float32)
        elif pool.source is not None and layer.indices == "u8":
            inputs[1] = cast(inputs[1], torch.uint8)
        if isinstance(pool.source, list):
            extents = pool.source
        elif pool.source is not None:
            extents = [
                extent if isinstance(extent, int) else add(aten.sym_size.int, pool.source, axis)
                for axis, extent in enumerate(_extents_of(pool))
            ]
        if not is_batch:
            inputs = [add(aten.unsqueeze.default, source, 0) for source in inputs]
            extents = extents and [1, *extents]
        kernel = add(KERNEL, inputs, extents, text_of(layer, block.fusion))
        for old, place in olds.items():
            if old.users:
                new = add(operator.getitem, kernel, place)
                new = new if is_batch else add(aten.squeeze.dim, new, 0)
                old.replace_all_uses_with(cast(new, old.meta["val"].dtype))
    dead = {node, *olds, *block.nodes}
    for old in reversed(list(graph.nodes)):
        if old in dead:
            graph.erase_node(old)


def _in_layout(node: fx.Node, inputs: list[Any], extents: Any, text: str) -> Any:
    """Asks Inductor to store the operands as the kernel reads them, which spares it a copy."""
    layer = parse(text)[0]
    axes = layer.rank + 2
    # Each axis's rank among the strides, from the smallest.
    order = [axes - 1, 0, *range(axes - 2, 0, -1)] if layer.channels_last else [*range(axes)][::-1]
    stored = [
        ir.ExternKernel.require_stride_order(x, order) if len(x.get_size()) == axes else x
        for x in inputs
    ]
    return (stored, extents, text), {}


lowering.make_fallback(KERNEL, _in_layout, warn=False)
