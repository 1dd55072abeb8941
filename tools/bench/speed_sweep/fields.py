"""Realistic layers from each field in which pooling is used.

To add a field, write a function that draws a problem, and add it to FIELDS. The fields take turns,
so that gives every draw another layer. Those of BOX_FIELDS take turns in a series of their own.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import TypeVar

from peers.problem import Problem, Sizes
from peers.sweep_summary import WIDE_WINDOW

T = TypeVar("T")

MOST_ELEMENTS = 4_000_000  # of a network's tensor, so that a draw takes a second or two
MOST_IMAGE_BYTES = 3840 * 2160 * 4
SCREENS = {(480, 640): 3, (720, 1280): 3, (1080, 1920): 4, (1440, 2560): 1, (2160, 3840): 1}
CHANNELS = (16, 24, 32, 40, 48, 64, 72, 96, 128, 160, 192, 256, 320, 384, 512, 768, 1024, 2048)


def pick(rng: Random, weights: Mapping[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def log_uniform(rng: Random, least: int, most: int) -> int:
    return round(least * math.pow(most / least, rng.random()))


def windowed(
    problem: Problem, kernel: int | Sizes, stride: int | Sizes, pad: int | Sizes
) -> Problem:
    def each(size: int | Sizes) -> Sizes:
        return (size,) * problem.rank if isinstance(size, int) else size

    return replace(problem.with_window(each(kernel)), stride=each(stride), pad=each(pad))


def tensor(rng: Random, op: str, channels: int, spatial: Sizes) -> Problem:
    """A network's activations, in either layout, with a batch that keeps them affordable."""
    while channels > 1 and channels * math.prod(spatial) > MOST_ELEMENTS:
        channels //= 2
    batch = pick(rng, {1: 5, 2: 1, 4: 1, 8: 2, 16: 1, 32: 1})
    batch = max(1, min(batch, MOST_ELEMENTS // (channels * math.prod(spatial))))
    return Problem(op, (batch, channels, *spatial), channels_last=rng.random() < 0.5)


def feature_map(rng: Random, op: str, least: int = 7, most: int = 224) -> Problem:
    """Networks have more channels where their maps are smaller."""
    classifiers = [side for side in (7, 14, 28, 56, 112, 224) if least <= side <= most]
    side = rng.choice(classifiers) if rng.random() < 0.3 else log_uniform(rng, least, most)
    width = side if rng.random() < 0.6 else round(side * rng.uniform(1, 2))
    usual = 7000 / side * 2 ** rng.uniform(-1.5, 1)
    return tensor(rng, op, min(CHANNELS, key=lambda count: abs(count - usual)), (side, width))


def inference_type(rng: Random, problem: Problem) -> Problem:
    types = {"f32": 6, "f16": 1, "bf16": 1} | ({} if problem.op == "lp" else {"u8": 1, "i8": 1})
    return replace(problem, dtype=pick(rng, types))


def network_window(rng: Random) -> Problem:
    windows = {
        **{("max", 2, 2, 0): 4, ("max", 3, 2, 1): 4, ("max", 3, 2, 0): 2, ("max", 3, 1, 1): 2},
        **{("max", 5, 1, 2): 2, ("max", 9, 1, 4): 1, ("max", 13, 1, 6): 1, ("max", 4, 4, 0): 1},
        **{("avg", 2, 2, 0): 3, ("avg", 3, 1, 1): 3, ("avg", 3, 2, 1): 2, ("avg", 5, 3, 0): 1},
        **{("avg", 5, 2, 2): 1, ("avg", 7, 1, 3): 1, ("avg", 4, 4, 0): 1},
    }
    op, kernel, stride, pad = pick(rng, windows)
    most = 64 if kernel >= 5 and stride == 1 else 224
    problem = windowed(feature_map(rng, op, max(7, kernel), most), kernel, stride, pad)
    if op == "avg" and pad and rng.random() < 0.5:
        return replace(problem, divisor="valid")
    return replace(problem, ceil_mode=op == "max" and stride == 2 and rng.random() < 0.25)


def networks(rng: Random) -> Problem:
    return inference_type(rng, network_window(rng))


def picture(rng: Random, least_side: int = 200) -> Problem:
    """A camera's frame or a crop of one, mostly with its channels interleaved."""
    while True:
        crop = (log_uniform(rng, least_side, 1500), log_uniform(rng, least_side, 2000))
        size = pick(rng, SCREENS) if rng.random() < 0.7 else crop
        channels, dtype = pick(rng, {1: 4, 3: 4, 4: 2}), pick(rng, {"u8": 7, "f32": 3})
        if math.prod(size) * channels * (1 if dtype == "u8" else 4) <= MOST_IMAGE_BYTES:
            op = rng.choice(["max", "avg"])
            return Problem(op, (1, channels, *size), rng.random() < 0.85, dtype)


def images(rng: Random) -> Problem:
    """Only what OpenCV computes exactly: its box filter counts the padding, as the default does."""
    problem, size = picture(rng), log_uniform(rng, 2, WIDE_WINDOW) | 1
    match pick(rng, {"square": 8, "line": 1, "downscale": 1}):
        case "square":
            return problem.with_sliding_window(size)
        case "line":
            height, width = rng.choice([(1, size), (size, 1)])
            return windowed(problem, (height, width), 1, (height // 2, width // 2))
        case _:
            return replace(problem, op="avg").with_window((rng.choice([2, 2, 3, 4, 8]),) * 2)


def waveform(rng: Random, op: str, most: int = 2_000_000) -> Problem:
    shape = (1, pick(rng, {1: 3, 2: 1}), log_uniform(rng, 16_000, most))
    return Problem(op, shape, channels_last=shape[1] > 1 and rng.random() < 0.5)


def sequences(rng: Random) -> Problem:
    """Envelopes and moving averages of sound, and the 1-D layers of speech and time series."""
    op = rng.choice(["max", "avg"])
    if rng.random() < 0.5:
        size = rng.choice([16, 32, 64, 100, 160, 256, 400, 441, 512, 1024, 2048])
        hop = pick(rng, {1: 3, size // 4: 1, size // 2: 1, size: 1})
        return windowed(waveform(rng, op), size, hop, 0)
    channels = rng.choice([7, 21, 40, 64, 80, 128, 256, 512, 768])
    windows = {(2, 2, 0): 3, (3, 3, 0): 1, (4, 4, 0): 2, (3, 2, 1): 2, (5, 1, 2): 1, (25, 1, 12): 2}
    features = tensor(rng, op, channels, (log_uniform(rng, 96, 16_000),))
    return replace(windowed(features, *pick(rng, windows)), dtype=pick(rng, {"f32": 5, "bf16": 1}))


def volumes(rng: Random) -> Problem:
    """Video and medical networks, and filters over a scan of one channel."""
    op, side = pick(rng, {"max": 2, "avg": 1}), log_uniform(rng, 12, 112)
    if rng.random() < 0.2:
        scan = Problem(op, (1, 1, log_uniform(rng, 32, 128), side + 48, side + 48))
        return replace(
            scan.with_sliding_window(rng.choice([3, 5, 7])), dtype=rng.choice(["f32", "u8"])
        )
    depth = side if rng.random() < 0.4 else rng.choice([4, 8, 16, 32])
    windows: dict[tuple[int | Sizes, int | Sizes, int | Sizes], float] = {
        (2, 2, 0): 4,
        (3, 2, 1): 2,
        (3, 1, 1): 2,
        ((1, 3, 3), (1, 2, 2), (0, 1, 1)): 2,
        ((1, 2, 2), (1, 2, 2), 0): 1,
    }
    volume = tensor(rng, op, rng.choice([8, 16, 24, 32, 64, 128, 192]), (depth, side, side))
    return replace(windowed(volume, *pick(rng, windows)), dtype=pick(rng, {"f32": 5, "f16": 1}))


def adaptive_window(rng: Random) -> Problem:
    problem = feature_map(rng, pick(rng, {"avg": 4, "max": 1}), most=96)
    return replace(problem, output=(rng.choice([2, 3, 4, 6, 7, 7]),) * 2)


def adaptive(rng: Random) -> Problem:
    """Classifiers' heads, squeeze-and-excite, pyramid pooling, and the mean of a text's tokens."""
    match pick(rng, {"bins": 5, "global": 4, "tokens": 1}):
        case "bins":
            return replace(adaptive_window(rng), dtype=pick(rng, {"f32": 5, "bf16": 1}))
        case "global":
            problem = feature_map(rng, pick(rng, {"avg": 6, "max": 2, "lp": 1}), most=112)
        case _:
            problem = tensor(rng, "avg", rng.choice([384, 768, 1024]), (log_uniform(rng, 32, 512),))
    power = 3 if problem.op == "lp" else 2
    return inference_type(rng, replace(problem.with_window(problem.spatial), p=power))


def training(rng: Random) -> Problem:
    """Indices, gradients and unpooling."""
    problem = pick(rng, {network_window: 12, adaptive_window: 3, sequences: 2, volumes: 2})(rng)
    dtype = pick(rng, {"f32": 4, "bf16": 1})
    problem = replace(problem, dtype=dtype, backward=True)
    if problem.op == "avg":
        return problem
    if problem.kernel == (2, 2) and rng.random() < 0.3:
        pooled = (*problem.shape[:2], *(extent // 2 for extent in problem.spatial))
        return replace(problem, op="unpool", shape=pooled, backward=False, ceil_mode=False)
    return replace(problem, indices="i64", backward=rng.random() < 0.55)


def boxes(rng: Random) -> Problem:
    """Detectors' heads, and crops of a picture for a second network."""
    kind = pick(rng, {"head": 7, "roi_pool": 1, "crops": 2})
    if kind == "crops":
        shape = (1, 3, *rng.choice([(480, 640), (720, 1280), (1080, 1920)]))
        bins, scale, count = rng.choice([64, 112, 224]), 1.0, log_uniform(rng, 2, 16)
    else:
        scale, channels = (
            rng.choice([1 / 4, 1 / 8, 1 / 16, 1 / 32]),
            pick(rng, {256: 5, 64: 1, 128: 1, 512: 1, 1024: 1}),
        )
        size = (round(rng.uniform(480, 800) * scale), round(rng.uniform(640, 1344) * scale))
        shape = (1, min(channels, 2 * MOST_ELEMENTS // math.prod(size) // 32 * 32), *size)
        bins = pick(rng, {7: 3, 14: 1})
        # torchvision, which checks the result, takes about a tenth of a second for this many.
        count = min(log_uniform(rng, 8, 1000), 2_000_000 // (shape[1] * bins**2))
    problem = Problem(
        "roi_pool", shape, rng.random() < 0.5, output=(bins, bins), scale=scale, boxes=count
    )
    if kind == "roi_pool":
        return problem
    samples, backward = pick(rng, {2: 3, 0: 1}), kind == "head" and rng.random() < 0.3
    return replace(problem, op="roi_align", samples=samples, aligned=True, backward=backward)


def with_box_options(rng: Random, problem: Problem) -> Problem:
    """Any pass, layout, type and option, and as many boxes as PyTorch can check quickly."""
    samples = pick(rng, {2: 5, 0: 3, 1: 1, 3: 1})
    per_box = problem.shape[1] * math.prod(problem.output) * (samples or 2) ** problem.rank
    return replace(
        problem,
        channels_last=rng.random() < 0.5,
        dtype=pick(rng, {"f32": 9, "f16": 1, "bf16": 1, "f64": 1}),
        backward=rng.random() < 0.4,
        boxes=max(1, min(log_uniform(rng, 8, 1000), MOST_ELEMENTS // per_box)),
        samples=samples,
        aligned=rng.random() < 0.8,
        roi_reduce="max" if samples and rng.random() < 0.25 else "",
        roi_border=pick(rng, {"clamp": 6, "zero": 1}),
    )


def rotated_boxes(rng: Random) -> Problem:
    """Heads of detectors for aerial images and for text, and upright crops of a picture."""
    kind = pick(rng, {"head": 4, "pyramid": 2, "text": 2, "crops": 2})
    height, width = rng.choice([(480, 640), (800, 800), (1024, 1024), (720, 1280)])
    if kind == "crops":
        stride, channels, output = 1, rng.choice([1, 3]), rng.choice([(32, 128), (112, 112)])
    elif kind == "text":
        stride, channels, output = 4, rng.choice([10, 32, 64]), rng.choice([(8, 32), (8, 64)])
    else:
        stride = rng.choice([4, 8] if kind == "pyramid" else [8, 16, 32])
        channels, output = pick(rng, {256: 5, 64: 1, 128: 1}), pick(rng, {(7, 7): 3, (14, 14): 1})
    batch, size = pick(rng, {1: 3, 2: 1}), (height // stride, width // stride)
    while channels > 64 and batch * channels * math.prod(size) > 2 * MOST_ELEMENTS:
        channels //= 2
    problem = Problem(
        "roi_align",
        (batch, channels, *size),
        output=output,
        scale=1 / stride,
        levels=rng.randint(3, 4) if kind == "pyramid" else 1,
        rotated=True,
        angle_unit=rng.choice(["radians", "degrees"]),
        clockwise=rng.random() < 0.5,
    )
    return with_box_options(rng, problem)


def volume_boxes(rng: Random) -> Problem:
    """Heads of detectors for scans, tubes through a video, and crops of the scan itself."""
    kind, side = pick(rng, {"scan": 5, "video": 3, "crops": 2}), log_uniform(rng, 14, 64)
    if kind == "crops":
        channels, size = rng.choice([1, 1, 4]), (log_uniform(rng, 48, 96), side + 80, side + 80)
        output = (rng.choice([16, 24, 32]),) * 3
    elif kind == "video":
        channels, size = rng.choice([96, 256, 512]), (rng.choice([4, 8, 16]), side, side)
        output = (rng.choice([1, 4]), 7, 7)
    else:
        channels, size = rng.choice([18, 32, 36, 64, 128]), (log_uniform(rng, 12, 64), side, side)
        output = rng.choice([(3, 7, 7), (4, 7, 7), (7, 7, 7), (5, 14, 14)])
    shape, scale = tensor(rng, "roi_align", channels, size).shape, 1 if kind == "crops" else 0.25
    problem = Problem("roi_align", (min(shape[0], 2), *shape[1:]), output=output, scale=scale)
    return with_box_options(rng, problem)


def wide_windows(rng: Random) -> Problem:
    """Each of these is also timed with the narrow window, and is otherwise the same."""
    kind = pick(rng, {"picture": 5, "planes": 2, "sound": 2})
    if kind == "picture":
        return picture(rng, 3 * WIDE_WINDOW).with_sliding_window(WIDE_WINDOW)
    op = rng.choice(["max", "avg"])
    if kind == "sound":
        problem = waveform(rng, op, 500_000)
    else:
        size = (rng.randint(400, 640), rng.randint(400, 640))
        problem = Problem(op, (1, rng.choice([1, 2, 4, 8]), *size), rng.random() < 0.3)
    backward = rng.random() < 0.4
    indices = "i64" if op == "max" and (backward or rng.random() < 0.5) else ""
    return replace(problem.with_sliding_window(WIDE_WINDOW), backward=backward, indices=indices)


PAIRS = "windows"
FIELDS: dict[str, Callable[[Random], Problem]] = {
    "networks": networks,
    "images": images,
    "sequences": sequences,
    "volumes": volumes,
    "adaptive": adaptive,
    "training": training,
    "boxes": boxes,
    PAIRS: wide_windows,
}
BOX_FIELDS: dict[str, Callable[[Random], Problem]] = {
    "rotated": rotated_boxes,
    "volume_boxes": volume_boxes,
}
FIELD_NAMES = (*FIELDS, *BOX_FIELDS)
