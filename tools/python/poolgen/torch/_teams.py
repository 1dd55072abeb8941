"""The threads on which a layer's kernel runs."""

import contextlib
import ctypes
import os

import torch

from poolgen import _native, _threads


class _Teams(dict[int, _native.Threads]):
    """PyTorch's own OpenMP threads. They spin between operators, and would starve any others."""

    is_forked = False

    def __missing__(self, count: int) -> _native.Threads:
        team = None
        if count > 1 and not self.is_forked and torch.backends.openmp.is_available():
            with contextlib.suppress(AttributeError, OSError):
                team = _native.Threads(
                    min(count, _native.MAX_THREADS),
                    _native.address_of(_native.runtime().poolgen_python_openmp_for),
                    _native.address_of(ctypes.CDLL(torch._C.__file__).GOMP_parallel),
                )
        return self.setdefault(count, team or _threads.pools[min(count, _native.MAX_THREADS)])

    def leave_parent(self) -> None:
        """GNU OpenMP hangs in the child of a fork."""
        self.is_forked = True
        self.clear()


teams = _Teams()
os.register_at_fork(after_in_child=teams.leave_parent)
