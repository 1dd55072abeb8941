"""The runtime's thread pools: one for each size, shared by all kernels."""

import ctypes
import operator
import os

from poolgen import _native
from poolgen._errors import ProblemError


class _Pools(dict[int, _native.Threads]):
    def __missing__(self, count: int) -> _native.Threads:
        threads = _native.Threads(count)
        if count > 1:
            runtime, pool = _native.runtime(), ctypes.c_void_p()
            _native.call(runtime.poolgen_pool_create, count, pool)
            threads.parallel_for = _native.address_of(runtime.poolgen_pool_parallel_for)
            threads.context = pool
        return self.setdefault(count, threads)


pools = _Pools()
os.register_at_fork(after_in_child=pools.clear)  # workers do not survive a fork


def count_of(threads: int) -> int:
    count = operator.index(threads)
    if not 0 <= count <= _native.MAX_THREADS:
        raise ProblemError(
            f"threads is {count}; give 1 to {_native.MAX_THREADS}, or 0 for one for each CPU"
        )
    return count or min(len(os.sched_getaffinity(0)), _native.MAX_THREADS)
