"""The backend of torch.compile(model, backend="poolgen"): Inductor, with one more pass.

That pass comes last. Inductor has by then folded what it can into convolutions, and the graph has
only PyTorch's basic operators, for the backward pass too, and changes nothing in place.
"""

import importlib
import sys
from collections.abc import Callable
from typing import Any

import torch
from torch import fx, nn
from torch._dynamo.backends import registry

from poolgen.torch import _sites, _stock
from poolgen.torch._layer import Layer


def compile_graph(
    graph: fx.GraphModule,
    inputs: list[Any],
    *,
    mode: str | None = None,
    options: dict[str, Any] | None = None,
) -> Callable[..., Any]:
    """`mode` and `options` are Inductor's."""
    _undo_conversion(graph)
    inductor = torch._TorchCompileInductorWrapper(mode, options, None)
    # Importing Inductor takes seconds, which a program that only converts should not pay.
    rewrite = importlib.import_module("poolgen.torch._rewrite").Rewrite(graph, inductor.config)
    inductor.config["post_grad_custom_post_pass"] = rewrite
    if (owner := _calling_module()) is not None:
        _sites.site_of(owner).graphs.append(rewrite.rows)
    return inductor(graph, inputs)


def _undo_conversion(graph: fx.GraphModule) -> None:
    """Lets the pass judge the windows of a converted model like any others."""
    for node in graph.graph.find_nodes(
        op="call_function", target=torch.ops.poolgen.forward.default
    ):
        if node.args[1] in ("max", "avg"):
            node.target = _in_pytorch
    graph.recompile()


def _in_pytorch(inputs: list[torch.Tensor], *fields: Any) -> list[torch.Tensor]:
    layer = Layer.from_arguments(fields)
    order = (0, *range(2, layer.rank + 2), 1) if layer.channels_last else range(layer.rank + 2)
    back = sorted(range(layer.rank + 2), key=order.index)
    return [y.permute(*order).contiguous().permute(back) for y in _stock.forward(layer, inputs)]


def _calling_module() -> nn.Module | None:
    """The innermost module whose call has led to this compilation."""
    frame: Any = sys._getframe()
    while frame and frame.f_code is not nn.Module._wrapped_call_impl.__code__:
        frame = frame.f_back
    module = frame.f_locals["self"] if frame else None
    return getattr(module, "_orig_mod", module)


# An installed package is also found through its entry point, and PyTorch then registers it itself.
registry._discover_entrypoint_backends()
if "poolgen" not in registry._BACKENDS:
    registry.register_backend(compile_graph, name="poolgen")
