"""The kernels that are made for one layer, each leaving something else to run time.

fixed        nothing
dyn-batch    the batch
dyn-size     the spatial extents
dyn-all      the whole shape
dyn-window   the spatial extents, the window and its padding
strided      only the strides; it runs on images with padded rows
dyn-strided  the spatial extents and the strides; it runs on the same images
as-given     whatever a line that the user gave says
"""

import re
from dataclasses import replace

from peers.problem import Problem

OCCASIONAL = ("dyn-window", "strided")  # only some draws get these, to save compiling


def variant_lines(problem: Problem) -> dict[str, str]:
    """The line of each variant that the problem can have."""
    strided = replace(problem, strided=True)
    lines = {
        "fixed": problem.line(),
        "dyn-batch": problem.open_line(batch=True),
        "dyn-size": problem.open_line(spatial=True),
        "dyn-all": problem.open_line(batch=True, channels=True, spatial=True),
    }
    if problem.has_generic_kernel and not problem.is_global:
        lines["dyn-window"] = re.sub(r"\b(kernel|pad)=\S+", r"\1=?", lines["dyn-size"])
    return lines | {"strided": strided.line(), "dyn-strided": strided.open_line(spatial=True)}
