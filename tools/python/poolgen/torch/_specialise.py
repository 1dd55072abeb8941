"""Decides which extents a kernel is compiled for, and which it leaves to run time."""

from collections.abc import Hashable

# The batch, the channels, and then anything else that may vary. None stands for `?`.
Extents = tuple[Hashable | None, ...]

# Layers of one model often share their options and differ in channels, so those count separately.
EXACT_FOR_SAME_CHANNELS = 3
EXACT_IN_ALL = 24


class Specialiser:
    """The first few shapes of a layer get exact kernels. Each later one that no kernel fits opens
    the axes on which it differs from the nearest, so the number of kernels is bounded."""

    def __init__(self) -> None:
        self.patterns: list[Extents] = []

    def pattern_for(self, extents: Extents) -> Extents:
        known = list(self.patterns)
        widened = [_covering(pattern, extents) for pattern in known]
        if fitting := [old for old, new in zip(known, widened, strict=True) if old == new]:
            return min(fitting, key=_cost)
        exact = [pattern for pattern in known if None not in pattern]
        same_channels = sum(pattern[1] == extents[1] for pattern in exact)
        has_room = same_channels < EXACT_FOR_SAME_CHANNELS and len(exact) < EXACT_IN_ALL
        pattern = extents if has_room else min(widened, key=_cost)
        self.patterns.append(pattern)
        return pattern


def _covering(pattern: Extents, extents: Extents) -> Extents:
    return tuple(old if old == new else None for old, new in zip(pattern, extents, strict=True))


def _cost(pattern: Extents) -> tuple[bool, int, bool]:
    """Open channels slow a kernel most, and an open batch least."""
    return pattern[1] is None, pattern[2:].count(None), pattern[0] is None
