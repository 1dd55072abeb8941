"""What the drop-in modules share, and how TorchScript gets to see the code that they replace."""

import contextlib
import functools
import types
from typing import Any

from torch import nn

from poolgen.torch._fallback import warn
from poolgen.torch._sites import sites

_MOST_SHOWN = 3


def disguised(original: Any, replacement: Any) -> Any:
    """A copy of the function `replacement` whose source, to TorchScript, is the original's.

    TorchScript follows `__wrapped__` to the source, but looks up that source's names among the
    globals of the function itself. The copy therefore has the original's globals too.
    """
    names = dict(original.__globals__)
    for name, cell in zip(original.__code__.co_freevars, original.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # it has no value yet
            names[name] = cell.cell_contents
    # TorchDynamo limits recompilations for each code object, so each method needs its own.
    code = replacement.__code__.replace(co_name=original.__name__)
    if code.co_names:
        names |= replacement.__globals__
    function = types.FunctionType(
        code, names, None, replacement.__defaults__, replacement.__closure__
    )
    return functools.update_wrapper(function, original)


class DropIn(nn.Module):
    """The first base of each module. The last is the class that it stands in for."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if original := cls.stands_in_for():
            cls.forward = disguised(original.forward, cls.forward)

    @classmethod
    def stands_in_for(cls) -> Any:
        last = cls.__bases__[-1]
        return last if last.__name__ == cls.__name__ and not issubclass(last, DropIn) else None

    def __prepare_scriptable__(self) -> nn.Module:
        """TorchScript puts the result into the model that it was given, so it must be `self`."""
        warn(type(self).__name__, "torch.jit.script")
        return self

    def __repr__(self) -> str:
        site = sites.get(id(self))
        outcomes = [
            f" [{runner}: {detail}]" for *_, runner, detail in list(site.rows if site else ())
        ]
        more = " ..." if len(outcomes) > _MOST_SHOWN else ""
        return f"poolgen.{super().__repr__()}{''.join(outcomes[:_MOST_SHOWN])}{more}"
