"""Takes the Pad before a pool into its problem."""

import math
from dataclasses import replace

from onnx_import.constants import number_of
from onnx_import.graph import Node
from onnx_import.layer import Keys, Layer, Unsupported, attribute, choice, open_sizes
from onnx_import.operators import pads_of

_MODES: dict[str, Keys] = {
    mode: {"pad_mode": mode} for mode in ("constant", "edge", "reflect", "wrap")
}


def with_pad(layer: Layer, pad: Node) -> Layer:
    """Raises Unsupported if the two do not make one problem."""
    x, keys = pad.input(0), dict(layer.keys)
    if not x or x.shape is None or len(x.shape) != len(layer.layout):
        raise Unsupported("its input's rank is unknown")
    if (pads := pads_of(pad, len(x.shape))) is None:
        raise Unsupported("its pads are not constants that the model holds")
    spatial = [axis for axis, letter in enumerate(layer.layout) if letter not in "nc"]
    if any(any(ends) for axis, ends in enumerate(pads) if axis not in spatial):
        raise Unsupported("it pads the batch or the channels")
    if min(map(min, pads)) < 0:
        raise Unsupported("it crops")

    keys |= choice(pad, "mode", "constant", _MODES)
    if keys["pad_mode"] == "constant":
        keys["pad_value"] = _value(pad, keys["dtype"])
    if keys["kernel"] == "global":
        keys["kernel"] = [keys["shape"][axis] for axis in spatial]
        if "?" in keys["kernel"]:
            raise Unsupported("the window would be the size of an input that is not fixed")
    zeros = [0] * len(spatial)
    own = keys.get("pad", zeros), keys.get("pad_end", zeros)
    if "same" in keys or (own != (zeros, zeros) and not _pads_alike(layer, keys)):
        raise Unsupported("the pool adds padding of another kind")
    for end, key in enumerate(("pad", "pad_end")):
        keys[key] = [n + pads[axis][end] for n, axis in zip(own[end], spatial, strict=True)]
    keys["shape"] = open_sizes(x.shape)
    return replace(layer, keys=keys, operands=layer.operands | {"x": x}, parts=[*layer.parts, pad])


def _value(pad: Node, dtype: str) -> float:
    value = number_of(pad.input(2)) if pad.input(2) else attribute(pad, "value", 0.0)
    if value is None or math.isnan(value):
        raise Unsupported("its value is not a number that the model holds")
    return value if "f" in dtype else int(value)


def _pads_alike(layer: Layer, keys: Keys) -> bool:
    """Whether more of the Pad's value would do for the pool's own padding."""
    if "rounding" in keys:
        return False
    if layer.op == "avg" and keys["divisor"] == "valid":
        return False
    lowest = {"u8": 0, "i8": -128}.get(keys["dtype"], -math.inf)
    return bool(keys.get("pad_value") == (lowest if layer.op == "max" else 0))
