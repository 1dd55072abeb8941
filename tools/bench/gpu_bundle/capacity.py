"""Leaves out the rows that are too large for the GPU, so that they do not count as failures."""

import ctypes

from gpu_bundle.contents import Bundle

# A comparison holds the operands, PyTorch's result, the two sides of a copy and some temporaries.
ROOM_PER_BYTE = 4


def cuda_memory() -> int | None:
    """The bytes of the first GPU. If the driver does not say, the run reports why soon enough."""
    total = ctypes.c_size_t()
    try:
        driver = ctypes.CDLL("libcuda.so.1")
        failed = driver.cuInit(0) or driver.cuDeviceTotalMem_v2(ctypes.byref(total), 0)
    except (OSError, AttributeError):
        return None
    return None if failed else total.value


def leave_out_large_rows(bundle: Bundle, memory: int | None) -> None:
    for row in list(bundle.rows):
        if memory is not None and (needed := ROOM_PER_BYTE * row.bytes) > memory:
            bundle.rows.remove(row)
            bundle.left_out[row.title] = (
                f"it needs {needed / 2**30:.1f} GiB, and the GPU has {memory / 2**30:.1f}"
            )
