"""poolgen.torch.convert."""

import functools
import importlib
import sys
import warnings
from typing import TypeVar

import torch
from torch import nn
from torch.nn.utils import parametrize

from poolgen.torch import _foreign, _scan, _windows
from poolgen.torch._drop_in import DropIn
from poolgen.torch._fallback import FallbackWarning
from poolgen.torch._reach import redirected_methods, subclass_of

Model = TypeVar("Model", bound=nn.Module)

_FRACTIONAL = (nn.FractionalMaxPool2d, nn.FractionalMaxPool3d)


def convert(model: Model) -> Model:
    """Makes a model pool with poolgen's kernels, in place, and returns the model.

    That covers its pooling modules, with MMCV's and Detectron2's for rotated boxes, and the calls
    of torch.nn.functional and torchvision.ops that its other modules make. Each module stays the
    same object, with its hooks and attributes, and the state_dict is unchanged. One whose pooling
    has to stay as it is gets a FallbackWarning.
    """
    if not isinstance(model, nn.Module):
        raise TypeError(f"convert takes a torch.nn.Module, not {type(model).__name__}")
    changes = []
    for name, module in model.named_modules():
        verdict = verdict_on(module)
        if isinstance(verdict, type):
            changes.append((module, verdict))
        elif verdict:
            kind = getattr(module, "original_name", type(module).__name__)
            message = f"poolgen leaves {name or 'the model'}, a {kind}, as it is: {verdict}"
            warnings.warn(message, FallbackWarning, stacklevel=2)
    for module, new_class in changes:  # only now, as a warning may have been made an error
        module.__class__ = new_class
    return model


def verdict_on(module: nn.Module) -> type | str:
    """The class that the module should get, or why it cannot, or nothing if it needs none."""
    if isinstance(module, DropIn) or redirected_methods(module):
        return ""
    if isinstance(module, torch.jit.ScriptModule):
        code = str(getattr(module, "graph", "")) if hasattr(module, "forward") else ""
        return "it is scripted" if _scan.names_pooling(code) else ""
    if isinstance(module, _FRACTIONAL):
        return "poolgen has no such layer"
    if isinstance(module, torch._dynamo.OptimizedModule):  # the model inside it comes next
        return ""
    stand_in = _stand_ins().get(type(module)) or _foreign.stand_in_for(type(module))
    if "forward" in vars(module) and (stand_in or _scan.pools(module.forward)):
        return "its forward has been replaced"
    if stand_in:
        return stand_in
    if not (methods := _scan.pooling_methods(module)):
        return ""
    if parametrize.is_parametrized(module) or isinstance(module, nn.modules.lazy.LazyModuleMixin):
        return "PyTorch may yet change its class"
    try:
        return subclass_of(module.__class__, methods)
    except TypeError as error:
        return f"its class cannot be extended ({error})"


def _stand_ins() -> dict[type, type]:
    return _stand_ins_for("torchvision" in sys.modules)  # or else no model can hold its modules


@functools.cache
def _stand_ins_for(has_torchvision: bool) -> dict[type, type]:
    homes = [_windows]
    if has_torchvision:
        homes.append(importlib.import_module("poolgen.torch._boxes"))
    return {
        original: kind
        for home in homes
        for kind in vars(home).values()
        if isinstance(kind, type)
        and issubclass(kind, DropIn)
        and (original := kind.stands_in_for())
    }
