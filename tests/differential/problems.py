"""Seeded random problems, within what PyTorch, torchvision and mmcv accept and get right."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from peers.problem import FLOAT_TYPES, QUANTISED_TYPES, Problem, Sizes

_LONGEST_AXIS = {1: 150, 2: 41, 3: 13}
_CHANNELS = (1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 33, 64, 67)


def _shape(random: Random, rank: int) -> Sizes:
    spatial = (random.randint(1, _LONGEST_AXIS[rank]) for _ in range(rank))
    return (random.randint(1, 3), random.choice(_CHANNELS), *spatial)


def _axis(random: Random, n: int, rank: int, padded: bool, dilated: bool) -> Sizes:
    """An axis's kernel, stride, pad and dilation."""
    while True:
        k = random.choice((1, 2, 2, 3, 3, 3, 4, 5) + ((7, 9, 13) if rank < 3 else ()))
        s = random.choice((1, 1, 2, 2, 3, k, k + 1))
        a = random.randint(0, k // 2) if padded else 0
        d = random.randint(1, 3) if dilated else 1
        # PyTorch gives a stray index for a window that dilation leaves with no valid tap, and its
        # 3-D average refuses a window that fits only thanks to the padding.
        if (k - 1) * d < n + (2 * a if rank < 3 else 0) and d <= n:
            return k, s, a, d


def _windows(random: Random, problem: Problem, padded: bool, dilated: bool = False) -> Problem:
    if random.random() < 0.08:
        return problem.with_window(problem.spatial)
    axes = [_axis(random, n, problem.rank, padded, dilated) for n in problem.spatial]
    if random.random() < 0.5:  # real layers treat their axes alike, and so do the fast schedules
        axes = [_axis(random, min(problem.spatial), problem.rank, padded, dilated)] * problem.rank
    kernel, stride, pad, dilation = zip(*axes, strict=True)
    ceil_mode = random.random() < 0.3
    return replace(
        problem, kernel=kernel, stride=stride, pad=pad, dilation=dilation, ceil_mode=ceil_mode
    )


def _max(random: Random, problem: Problem) -> Problem:
    return _windows(random, replace(problem, op="max"), padded=True)


def _dilated(random: Random, problem: Problem) -> Problem:
    return _windows(random, replace(problem, op="max"), padded=True, dilated=True)


def _adaptive(random: Random, problem: Problem) -> Problem:
    output = tuple(random.randint(1, min(n + 2, 9)) for n in problem.spatial)
    return replace(problem, op=random.choice(("max", "avg")), output=output)


def _indices(random: Random, problem: Problem) -> Problem:
    problem = random.choice((_max, _max, _dilated, _adaptive))(random, problem)
    return replace(problem, op="max", indices=random.choice(("i64", "i64", "i32")))


def _avg(random: Random, problem: Problem) -> Problem:
    divisor = random.choice(("padded", "padded", "valid", "valid", str(random.randint(1, 9))))
    return _windows(random, replace(problem, op="avg", divisor=divisor), padded=True)


def _lp(random: Random, problem: Problem) -> Problem:
    p = random.choice((1, 2, 2, 3, 4, 1.5, 2.5))
    return _windows(random, replace(problem, op="lp", p=p), padded=False)


def _subsample(random: Random, problem: Problem) -> Problem:
    return _windows(random, replace(problem, op="subsample"), padded=random.random() < 0.3)


def _unpool(random: Random, problem: Problem) -> Problem:
    """Undoes a max over the drawn shape."""
    pooling = _windows(random, problem, padded=True)
    axes = zip(problem.spatial, pooling.kernel, pooling.stride, pooling.pad, strict=True)
    pooled = tuple((n + 2 * a - k) // s + 1 for n, k, s, a in axes)
    # Without `output`, windows that lie half in the padding may leave no room at all.
    output = problem.spatial if 1 in pooled or random.random() < 0.5 else ()
    shape = (*problem.shape[:2], *pooled)
    return replace(pooling, op="unpool", shape=shape, ceil_mode=False, output=output)


def _roi(random: Random, problem: Problem, op: str) -> Problem:
    return replace(
        problem,
        op=op,
        output=tuple(random.randint(1, 8 if problem.rank == 2 else 5) for _ in problem.spatial),
        boxes=random.choice((0, 1, 2, 5, 9, 17, 17, 40)),
        scale=random.choice((1, 0.5, 0.25, 0.0625, 0.3)),
    )


def _roi_align(random: Random, problem: Problem) -> Problem:
    samples, aligned = random.choice((0, 0, 1, 2, 2, 3)), random.random() < 0.5
    return replace(_roi(random, problem, "roi_align"), samples=samples, aligned=aligned)


def _roi_pool(random: Random, problem: Problem) -> Problem:
    return replace(_roi(random, problem, "roi_pool"), indices=random.choice(("", "i32")))


def _pyramid(random: Random, problem: Problem) -> Problem:
    scale, levels = random.choice((0.25, 0.125, 0.0625)), random.randint(2, 4)
    return replace(_roi_align(random, problem), scale=scale, levels=levels)


def _with_sampling_options(random: Random, problem: Problem) -> Problem:
    """A maximum's gradient needs the winner's number, which needs a fixed number of samples."""
    can_take_max = problem.samples or not problem.backward
    roi_reduce = "max" if can_take_max and random.random() < 0.25 else ""
    roi_border = "zero" if random.random() < 0.15 else "clamp"
    return replace(problem, roi_reduce=roi_reduce, roi_border=roi_border)


def _rotated(random: Random, problem: Problem) -> Problem:
    upright = (_pyramid if random.random() < 0.25 else _roi_align)(random, problem)
    unit, clockwise = random.choice(("radians", "degrees")), random.random() < 0.5
    rotated = replace(upright, rotated=True, angle_unit=unit, clockwise=clockwise)
    return _with_sampling_options(random, rotated)


def _volume(random: Random, problem: Problem) -> Problem:
    return _with_sampling_options(random, _roi_align(random, problem))


FAMILIES: dict[str, Callable[[Random, Problem], Problem]] = {
    "max": _max,
    "avg": _avg,
    "roi_align": _roi_align,
    "dilated": _dilated,
    "adaptive": _adaptive,
    "indices": _indices,
    "lp": _lp,
    "subsample": _subsample,
    "unpool": _unpool,
    "roi_pool": _roi_pool,
    "pyramid": _pyramid,
    "rotated": _rotated,
    "volume": _volume,
}
_ONLY_RANK = {"roi_align": "2", "roi_pool": "2", "pyramid": "2", "rotated": "2", "volume": "3"}
_NEVER_QUANTISED = ("lp", "subsample", "roi_pool")


@dataclass(frozen=True)
class Scope:
    """What to draw from."""

    families: Sequence[str] = tuple(FAMILIES)
    types: Sequence[str] = FLOAT_TYPES + QUANTISED_TYPES
    ranks: Sequence[str] = ("1", "2", "3")
    passes: Sequence[str] = ("forward", "backward")

    def combinations(self, family: str) -> list[tuple[str, int, bool]]:
        """The family's types, ranks and passes that exist."""
        return [
            (dtype, int(rank), name == "backward")
            for dtype in self.types
            for rank in self.ranks
            for name in self.passes
            if rank == _ONLY_RANK.get(family, rank)
            if dtype in FLOAT_TYPES or (name == "forward" and family not in _NEVER_QUANTISED)
        ]

    def usable_families(self) -> list[str]:
        return [family for family in self.families if self.combinations(family)]


def draw(scope: Scope, seed: int, number: int) -> Problem:
    """Problem `number` of a seed, which does not depend on the others. Families take turns."""
    random = Random(f"{seed}/{number}")
    families = scope.usable_families()
    family = families[number % len(families)]
    choices = scope.combinations(family)
    weights = [(4 if dtype == "f32" else 1) * (3 if rank == 2 else 1) for dtype, rank, _ in choices]
    [(dtype, rank, backward)] = random.choices(choices, weights)
    base = Problem("", _shape(random, rank), random.random() < 0.5, dtype, backward)
    if base.is_quantised:
        zero = random.randint(0, 255) - (128 if dtype == "i8" else 0)
        base = replace(base, in_scale=math.ldexp(1, -random.randint(0, 6)), in_zero=zero)
    return FAMILIES[family](random, base)
