"""Holds erosions, dilations and box filters to OpenCV's and SciPy's, under every border.

One kernel of each kind serves every size and window, as the lines in docs/operators.md do. The
images are crops of wider ones, so their rows are padded.
"""

import argparse
import importlib
import itertools
import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

import poolgen
from peers import command
from peers.errors import ToolError
from peers.opencv import import_cv2
from peers.toolchain import use_wheels

SCIPY_WHEEL = "scipy==1.16.2"
# By pad_mode.
OPENCV_BORDERS = {
    "constant": "BORDER_CONSTANT",
    "edge": "BORDER_REPLICATE",
    "reflect": "BORDER_REFLECT_101",
    "symmetric": "BORDER_REFLECT",
}
SCIPY_MODES = {
    "constant": "constant",
    "edge": "nearest",
    "reflect": "mirror",
    "symmetric": "reflect",
    "wrap": "wrap",
}
TYPES: dict[str, Any] = {"u8": np.uint8, "u16": np.uint16, "i16": np.int16, "f32": np.float32}
# The height and width of an image, and then of a window: odd, even, and larger than the image.
SIZES = ((37, 150, 3, 3), (40, 131, 4, 7), (50, 200, 31, 16), (5, 6, 13, 20), (1, 1, 2, 3))


def opencv_result(cv2: Any, operator: str, mode: str, image: Any, window: tuple[int, int]) -> Any:
    border = getattr(cv2, OPENCV_BORDERS.get(mode, "BORDER_CONSTANT"))
    if operator == "avg":
        return cv2.blur(image, window[::-1], borderType=border)
    morphology = cv2.erode if operator == "min" else cv2.dilate
    # By default its constant is the one that never wins.
    value = {"borderValue": (7, 7, 7)} if mode == "constant" else {}
    return morphology(image, np.ones(window, np.uint8), borderType=border, **value)


def scipy_result(
    ndimage: Any, operator: str, mode: str, image: Any, window: tuple[int, int]
) -> Any:
    """Its box filter truncates an integer result after each axis, so it gets doubles."""
    functions = {"min": "minimum_filter", "max": "maximum_filter", "avg": "uniform_filter"}
    value = 0 if operator == "avg" else 7
    return getattr(ndimage, functions[operator])(
        image.astype(np.float64), (*window, 1), mode=SCIPY_MODES[mode], cval=value
    )


def faults(peers: tuple[Any, Any], operator: str, mode: str, dtype: str) -> Iterator[str]:
    line = f"{operator} shape=1x?x?x3 layout=nhwc dtype={dtype} kernel=? stride=1 pad=?"
    line += f" pad_mode={mode} strided=true"
    kernel = poolgen.compile(line + " pad_value=7" * (mode == "constant" and operator != "avg"))
    random = np.random.default_rng(1)
    for height, width, rows, columns in SIZES:
        whole = (height, width + 5, 3)
        if dtype == "f32":
            image = random.normal(0, 9, whole).astype(np.float32)[:, 2:-3]
        else:
            limits = np.iinfo(TYPES[dtype])
            image = random.integers(limits.min, limits.max, whole, TYPES[dtype], True)[:, 2:-3]
        ours = kernel(
            image[None],
            kernel_height=rows,
            kernel_width=columns,
            pad_height=rows // 2,
            pad_width=columns // 2,
            pad_end_height=(rows - 1) // 2,
            pad_end_width=(columns - 1) // 2,
        )[0].astype(np.float64)

        # A mean is the code nearest to the exact one. OpenCV's own rounding may be a code off.
        error = 0 if operator != "avg" else 1e-4 if dtype == "f32" else 0.5 + 1e-6
        theirs = {}
        if mode in SCIPY_MODES:
            theirs["SciPy"] = scipy_result(peers[1], operator, mode, image, (rows, columns)), error
        if mode != "wrap":
            result = opencv_result(peers[0], operator, mode, image, (rows, columns))
            theirs["OpenCV"] = result, 2 * error
        for name, (result, allowed) in theirs.items():
            if not (worst := np.abs(ours - result).max()) <= allowed:
                yield f"{line}: {worst} from {name} at {height}x{width}, window {rows}x{columns}"


def main() -> bool:
    options: argparse.Namespace = command.make_parser("filters", __doc__).parse_args()
    os.environ["POOLGEN_PREFIX"] = str(options.build.resolve())
    try:
        use_wheels(SCIPY_WHEEL)
        peers = import_cv2(), importlib.import_module("scipy.ndimage")
    except ToolError as error:
        print(f"OpenCV or SciPy cannot be installed: {error}")
        sys.exit(77)

    # Each kernel takes seconds to compile, so the types take turns.
    types = itertools.cycle(TYPES)
    kinds = [
        *itertools.product(("min", "max", "avg"), SCIPY_MODES),
        ("min", "none"),
        ("max", "none"),
    ]
    found = [fault for kind in kinds for fault in faults(peers, *kind, next(types))]
    print(*found, f"{len(kinds)} kernels at {len(SIZES)} sizes, {len(found)} faults", sep="\n")
    return not found


if __name__ == "__main__":
    command.exit_with(main)
