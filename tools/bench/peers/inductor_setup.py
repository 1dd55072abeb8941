"""Prepares Inductor for the benchmarks and the tests."""

import ctypes
import os
import sys
from pathlib import Path

import torch
from torch._inductor import config

from peers.toolchain import cache_folder


def set_up_inductor() -> Path:
    """Makes Inductor write vector code, and returns the folder in which it caches that."""
    folder = cache_folder() / f"inductor-{torch.__version__}"
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(folder)
    config.compile_threads = 1
    # In conda-forge's PyTorch, the probe for vector instructions cannot find SLEEF. It fails
    # silently, and Inductor then writes scalar code that is up to 60 times slower.
    # TORCHINDUCTOR_VEC_ISA_OK would say the same, but was read when torchvision was imported.
    config.cpp.vec_isa_ok = True
    ctypes.CDLL(f"{sys.prefix}/lib/libsleef.so", ctypes.RTLD_GLOBAL)
    return folder
