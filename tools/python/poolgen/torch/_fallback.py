"""When a module leaves its work to PyTorch, and how it says so."""

import warnings
from collections.abc import Collection
from typing import Any

import torch
from torch import Tensor, nn
from torch._subclasses.fake_tensor import FakeTensor
from torch._subclasses.functional_tensor import FunctionalTensor
from torch.autograd import forward_ad

from poolgen.torch._layer import DTYPES

REAL_TYPES = (Tensor, nn.Parameter)
_KNOWN_TYPES = (*REAL_TYPES, FakeTensor, FunctionalTensor)


class FallbackWarning(UserWarning):
    """A layer ran on PyTorch's kernel, since poolgen has none for the case."""


def obstacle(x: Any, dtypes: Collection[torch.dtype] = DTYPES) -> str:
    """What keeps poolgen from taking this input, or nothing."""
    if type(x) not in _KNOWN_TYPES:
        return f"inputs of type {type(x).__name__}"
    if not x.is_cpu:
        return f"{x.device.type} tensors"
    if x.dtype not in dtypes:
        return f"{x.dtype} tensors"
    if x.layout is not torch.strided or x.is_nested:
        return "sparse, nested or MKLDNN tensors"
    if torch._C._are_functorch_transforms_active() or forward_ad._current_level >= 0:
        return "torch.func and forward-mode differentiation"
    if torch.compiler.is_compiling():
        return "export to ONNX" if torch.onnx.is_in_onnx_export() else ""
    if x.has_names():
        return "named tensors"
    return "torch.jit.trace" if torch._C._is_tracing() else ""


def is_traced(x: Tensor) -> bool:
    """Whether something records operators, and so must see a custom one in place of a kernel."""
    return bool(
        torch.compiler.is_compiling()
        or type(x) not in REAL_TYPES
        or torch._C._len_torch_dispatch_stack()
    )


# TorchDynamo cannot trace a warning. This mark makes it call the function while it compiles.
@torch.compiler.assume_constant_result
def warn(layer: str, case: str) -> None:
    message = f"poolgen has no {layer} for {case}, so PyTorch's is used"
    warnings.warn(message, FallbackWarning, stacklevel=1)
