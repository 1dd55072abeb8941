"""poolgen.torch.convert."""

import importlib
import sys
import warnings
from typing import TypeVar

from torch import nn

from poolgen.torch import _windows
from poolgen.torch._fallback import DropIn, FallbackWarning

Model = TypeVar("Model", bound=nn.Module)


def convert(model: Model) -> Model:
    """Turns a model's pooling modules into poolgen's, in place, and returns the model.

    Each stays the same object, with its hooks and attributes, and the state_dict is unchanged.
    A pooling module that has to stay as it is gets a FallbackWarning.
    """
    if not isinstance(model, nn.Module):
        raise TypeError(f"convert takes a torch.nn.Module, not {type(model).__name__}")
    stand_ins = _stand_ins()
    pooling = (*stand_ins, nn.FractionalMaxPool2d, nn.FractionalMaxPool3d)
    scripted = {kind.__name__ for kind in pooling}
    convertible = []
    for name, module in model.named_modules():
        kind = getattr(module, "original_name", type(module).__name__)
        if type(module) in stand_ins and "forward" not in vars(module):
            convertible.append(module)
        elif not isinstance(module, DropIn) and (isinstance(module, pooling) or kind in scripted):
            warnings.warn(
                f"poolgen leaves {name or 'the model'}, a {kind}, as it is: it has no such layer,"
                " or this one is scripted or has code of its own",
                FallbackWarning,
                stacklevel=2,
            )
    for module in convertible:  # only now, as a warning may have been made an error
        module.__class__ = stand_ins[type(module)]
    return model


def _stand_ins() -> dict[type, type]:
    homes = [_windows]
    if "torchvision" in sys.modules:  # or else no model can hold its modules
        homes.append(importlib.import_module("poolgen.torch._boxes"))
    return {
        kind.__bases__[-1]: kind
        for home in homes
        for name, kind in vars(home).items()
        if isinstance(kind, type)
        and issubclass(kind, DropIn)
        and kind.__bases__[-1].__name__ == name
    }
