"""The subclass that `convert` gives to a module whose own code calls pooling functions."""

import copyreg
import functools
import inspect
import types
from typing import Any

from torch import nn

from poolgen.torch._drop_in import disguised
from poolgen.torch._fallback import warn
from poolgen.torch._intercept import redirected


class _Unannounced(nn.Module):
    """As the first base, it keeps the original from entering the subclass in a registry."""

    def __init_subclass__(cls) -> None:
        pass


def redirected_methods(module: Any) -> tuple[str, ...]:
    return getattr(type(module), "_poolgen_methods", ())


@functools.cache
def subclass_of(original: Any, methods: tuple[str, ...]) -> Any:
    """It has the original's name, and differs only in redirecting these methods' pooling calls."""

    def reduce(self: Any, protocol: int) -> Any:
        """No module holds this class, so a pickle says how to make it."""
        maker, arguments, *rest = original.__reduce_ex__(self, max(protocol, 2))
        if maker is copyreg.__newobj__ and type(self) is subclass_of(original, methods):  # type: ignore[attr-defined]
            return new_module, (original, methods, *arguments[1:]), *rest
        return maker, arguments, *rest

    def prepare_scriptable(self: Any) -> Any:
        warn(f"pooling in {original.__name__}", "torch.jit.script")
        return getattr(original, "__prepare_scriptable__", lambda same: same)(self)

    members = {
        "__module__": original.__module__,
        "__qualname__": original.__qualname__,
        "__doc__": original.__doc__,
        "__reduce_ex__": reduce,
        "__prepare_scriptable__": prepare_scriptable,
        "__repr__": lambda self: f"poolgen.{original.__repr__(self)}",
        "_poolgen_methods": methods,
    }
    for name in methods:
        if isinstance(method := inspect.getattr_static(original, name), types.FunctionType):
            members[name] = disguised(method, _redirecting(method))
    return type(original)(original.__name__, (_Unannounced, original), members)


def _redirecting(method: Any) -> Any:
    call = functools.partial(redirected, method)  # and no global, which might hide the method's
    return lambda *arguments, **keywords: call(*arguments, **keywords)


def new_module(original: Any, methods: tuple[str, ...], *arguments: Any) -> Any:
    """Pickles name this function, so it must stay where it is."""
    kind = subclass_of(original, methods)
    return kind.__new__(kind, *arguments)
