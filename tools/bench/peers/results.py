"""What a comparison measures, and the figures that are worked out from its measurements."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

BEST_PEER = "best peer"
# The upright 2-D layers that `boxes` times beside a rotated layer, and beside a volume.
UPRIGHT, ONE_SLICE, ALL_SLICES = "upright", "one slice", "all slices"
WINDOWS = (13, 19, 25, 31)  # those of `scaling windows`
# The kernels that the sweep makes for one layer. speed_sweep/variants.py describes them.
VARIANTS = (
    "fixed",
    "dyn-batch",
    "dyn-size",
    "dyn-all",
    "dyn-window",
    "strided",
    "dyn-strided",
    "as-given",
)


@dataclass
class Row:
    """One layer in one layout. A contender that is a peer has a name like "PEER/SETTING"."""

    layer: str
    group: str
    layout: str
    problem: str
    boxes: int = 0
    # These are all by contender. Only a contender whose result was right has a cost.
    costs: dict[str, float] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    schedules: dict[str, str] = field(default_factory=dict)
    scratch_bytes: dict[str, int] = field(default_factory=dict)
    compile_seconds: dict[str, float] = field(default_factory=dict)
    lines: dict[str, str] = field(default_factory=dict)  # the problem that a kernel was made for
    samples: dict[str, int] = field(default_factory=dict)  # that ROIAlign takes in each channel
    cut_off: dict[str, float] = field(default_factory=dict)  # the seconds that one call exceeded

    @property
    def name(self) -> str:
        return f"{self.layer} {self.layout}"

    @property
    def channels_first(self) -> bool:
        return self.layout.startswith("nc")

    @property
    def best_peer(self) -> str | None:
        names = (name for name in self.costs if "/" in name)
        return min(names, key=self.costs.__getitem__, default=None)

    def cost(self, who: str) -> float | None:
        """That of a contender, of a peer at its best setting, or of BEST_PEER."""
        if who == BEST_PEER:
            return self.costs.get(self.best_peer or "")
        costs = (cost for name, cost in self.costs.items() if who in (name, name.split("/")[0]))
        return min(costs, default=None)

    def ratio(self, above: str, below: str) -> float | None:
        numerator, denominator = self.cost(above), self.cost(below)
        return numerator / denominator if numerator and denominator else None


@dataclass(frozen=True)
class Figure:
    name: str
    of: Callable[[Row], float | None]
    is_gain: bool = False  # so that the worst value is the lowest


def ratio_figure(name: str, above: str, below: str, *, is_gain: bool = False) -> Figure:
    return Figure(name, lambda row: row.ratio(above, below), is_gain)


def _per_sample(name: str, flat: str) -> Figure:
    def of(row: Row) -> float | None:
        ratio = row.ratio("poolgen", flat)
        return ratio and ratio * row.samples[flat] / row.samples["poolgen"]

    return Figure(name, of)


def _growth_over_streams(row: Row) -> float | None:
    own, stream = row.ratio("ten times", "as listed"), row.ratio("stream, ten times", "stream")
    return own / stream if own and stream else None


def _slowest_wider_window(row: Row) -> float | None:
    ratios = (row.ratio(f"{size} wide", f"{WINDOWS[0]} wide") for size in WINDOWS[1:])
    return max(filter(None, ratios), default=None)


def slowest_variant(row: Row) -> str:
    """Of the kernels that the sweep made for one draw."""
    return max(row.costs.keys() & set(VARIANTS), key=row.costs.__getitem__, default="")


def _slowest_speedup(row: Row) -> float | None:
    return row.ratio(BEST_PEER, slowest_variant(row))


def _speedup(name: str) -> Figure:
    return ratio_figure(name, BEST_PEER, "poolgen", is_gain=True)


# By comparison. A figure that no row has a value for is left out of tables and charts.
FIGURES: dict[str, list[Figure]] = {
    "peers": [
        _speedup("speed-up over the best peer"),
        ratio_figure("time / the streaming loop's", "poolgen", "stream"),
        ratio_figure("time / the other build's", "poolgen", "other build"),
    ],
    "boxes": [
        ratio_figure("speed-up over mmcv", "mmcv", "poolgen", is_gain=True),
        ratio_figure("speed-up over PyTorch", "torch", "poolgen", is_gain=True),
        ratio_figure("speed-up over the native loop", "native", "poolgen", is_gain=True),
        ratio_figure("time rotated / upright", "poolgen", UPRIGHT),
        _per_sample("time for a sample, 3-D / 2-D on one slice", ONE_SLICE),
        _per_sample("time for a sample, 3-D / 2-D on all slices", ALL_SLICES),
        ratio_figure("time / the other build's", "poolgen", "other build"),
    ],
    "generic": [_speedup("a generic set's speed-up over the best peer")],
    "options": [ratio_figure("time with the option / without", "poolgen", "plain")],
    "open_shapes": [
        ratio_figure("time with a `?` batch / fixed", "? batch", "fixed"),
        ratio_figure("time with `?` batch and spatial sizes / fixed", "? sizes", "fixed"),
    ],
    "scaling threads": [ratio_figure("time on 2 threads / on 1", "2 threads", "1 thread")],
    "scaling batch": [
        Figure("growth at ten times the batch / the streaming loop's", _growth_over_streams)
    ],
    "scaling windows": [Figure("time of a window up to 31 wide / 13 wide", _slowest_wider_window)],
    "tuning": [
        ratio_figure("time with the default schedule / tuned", "rules", "search"),
        ratio_figure("time after a search / after a longer one", "search", "longer search"),
    ],
    "autoschedulers": [_speedup("speed-up over the best autoscheduler")],
    "instructions": [
        ratio_figure("XNNPACK's instructions / poolgen's", "XNNPACK", "poolgen", is_gain=True),
        ratio_figure("a plain loop's / poolgen's", "plain loop", "poolgen", is_gain=True),
    ],
    # These are for its chart. Its table is made by sweep_summary.py.
    "sweep": [
        Figure("slowest variant's speed-up over the best peer", _slowest_speedup, is_gain=True),
        Figure("slowest variant / fixed", lambda row: row.ratio(slowest_variant(row), "fixed")),
    ],
}


@dataclass
class Results:
    """One run of a comparison, with everything that its figures depend on."""

    comparison: str  # a key of FIGURES
    layers: str  # where they came from
    cpu: str
    target: str
    build: str  # tells the builds of poolgen apart
    threads: int = 1
    versions: dict[str, str] = field(default_factory=dict)
    remark: str = ""
    unit: str = "seconds"  # of the costs; or "instructions"
    rows: list[Row] = field(default_factory=list)

    @property
    def figures(self) -> list[Figure]:
        return [figure for figure in FIGURES[self.comparison] if any(map(figure.of, self.rows))]

    @property
    def setting(self) -> str:
        versions = ", ".join(f"{name} {version}" for name, version in self.versions.items())
        parts = (f"{self.cpu}, target {self.target}", versions, self.remark)
        return f"{'; '.join(filter(None, parts))}."

    def to_json(self) -> dict[str, Any]:
        """A row's costs are named by their unit, and its empty parts are left out."""
        data = asdict(self)
        for row in data["rows"]:
            row["costs"] = {
                name: float(f"{cost:.5g}") if cost < 1 else cost
                for name, cost in row["costs"].items()
            }
        data["rows"] = [
            {self.unit if key == "costs" else key: value for key, value in row.items() if value}
            for row in data["rows"]
        ]
        return data

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Results":
        if data["comparison"] not in FIGURES:
            raise ValueError(f"unknown comparison '{data['comparison']}'")
        rows = [
            Row(**{"costs" if key == data["unit"] else key: value for key, value in row.items()})
            for row in data["rows"]
        ]
        return Results(**data | {"rows": rows})
