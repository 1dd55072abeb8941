"""What each module has pooled, and how. It is kept apart, so that no copy or pickle carries it."""

import weakref
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from poolgen.torch import _kernels
from poolgen.torch._fallback import is_traced, warn
from poolgen.torch._layer import Layer
from poolgen.torch._operators import apply

_REMEMBERED = 256

# A row of a report: the module's path, the call, what runs it, and its problem or the reason.
Row = tuple[str, str, str, str]


class Site:
    def __init__(self) -> None:
        self.routes: dict[Any, Callable[[Tensor], Any]] = {}  # by a call's options and input
        self.rows: dict[Row, None] = {}  # in order of first use
        self.graphs: list[Callable[[], list[Row]]] = []  # of each graph that the backend compiled

    def note(self, name: str, runner: str, detail: str) -> None:
        if len(self.rows) < _REMEMBERED:
            self.rows["", name, runner, detail] = None

    def remember(self, key: Any, route: Callable[[Tensor], Any]) -> None:
        if len(self.routes) >= _REMEMBERED:
            self.routes.clear()
        self.routes[key] = route


sites: dict[int, Site] = {}  # by the module's id
takes_everything = False


def site_of(owner: nn.Module) -> Site:
    if id(owner) not in sites:
        weakref.finalize(owner, sites.pop, id(owner), None)
    return sites.setdefault(id(owner), Site())


def _forget_routes() -> None:
    for site in list(sites.values()):
        site.routes.clear()


_kernels.forgetters.append(_forget_routes)


def always_use_kernels(enabled: bool = True) -> None:
    """Makes modules, and graphs compiled from now on, use kernels even where nothing is gained."""
    global takes_everything
    takes_everything = enabled
    _forget_routes()


def run(
    owner: nn.Module, name: str, layer: Layer, inputs: list[Tensor], needs_gradient: bool
) -> Sequence[Tensor]:
    """Runs a layer on the owner's behalf, and notes that for its report."""
    if not is_traced(inputs[0]):
        call = _kernels.prepare(layer, inputs)
        if call.kernel:
            site_of(owner).note(name, "poolgen", call.kernel._compiled_for)
        elif call.obstacle:
            site_of(owner).note(name, "PyTorch", f"no kernel for {call.obstacle}")
    return apply(layer, inputs, needs_gradient)


def fall_back(owner: nn.Module, name: str, case: str, result: Any) -> Any:
    """Announces a result from PyTorch. That comes first, as it raises if the input is wrong."""
    warn(name, case)
    if not torch.compiler.is_compiling():
        site_of(owner).note(name, "PyTorch", f"no kernel for {case}")
    return result
