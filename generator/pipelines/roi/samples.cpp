#include "generator/pipelines/roi/samples.h"

#include <optional>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/forward.h"
#include "generator/pipelines/roi/taps.h"
#include "generator/pipelines/roi/values.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// One axis of a box's samples. A maximum counts those outside the map as 0, even if it skips them.
struct SampledAxis {
  SampledAxis(const RoiLayer &layer, const RoiBox &box, int axis, SampledRoiStages &stages)
      : grid(sample_grid(layer, box, axis)), steps{0, grid.count} {
    const auto entry = [](const std::array<Corner, 2> &corners) -> Tuple {
      const auto &[low, high] = corners;
      return {select(low.is_inside, low.cell, -1), select(high.is_inside, high.cell, -1),
              low.weight, high.weight};
    };
    table = tabulate_samples(layer, grid, axis, stages.vars, entry, stages.tables);
    if (layer.samples[axis] > 0) return;

    const RoiVars &vars = stages.vars;
    const CellRange near =
        stretch_around(grid, layer.bins[axis], {0, grid.extent}).samples_of(vars.bin);
    const Expr first = first_visited(layer, grid, axis, vars.bin);
    Func spans("spans");
    spans(vars.bin, vars.box) = {max(near.begin - first, 0), min(near.end - first, grid.visited)};
    stages.tables.per_bin.push_back(spans);
    const Tuple span = spans(vars.along(axis), vars.box);
    steps = {span[0], span[1]};
  }

  std::array<Corner, 2> corners(const Expr &bin, const Expr &step, const Expr &box,
                                const Expr &extent) const {
    const Tuple entry = table(bin, step, box);
    const auto corner = [&](int i) {
      return Corner{clamp(entry[i], 0, extent - 1), entry[2 + i], entry[i] >= 0};
    };
    return {corner(0), corner(1)};
  }

  SampleGrid grid;
  CellRange steps;  // of the current bin, in the table
  Func table;
};

}  // namespace

SampledRoiStages define_sampled_roi(const RoiLayer &layer, const Packing &packing, int turns,
                                    KernelInterface &kernel) {
  SampledRoiStages stages;
  const RoiVars &vars = stages.vars;
  const ImageParam rois = rois_input(kernel);
  const RoiBox box = tabulate_box(layer, rois, vars, stages.tables);
  PerAxis<std::optional<SampledAxis>> axes;
  Expr has_zero = !box.is_good;
  for (const int axis : layer.axes()) {
    const SampledAxis &own = axes[axis].emplace(layer, box, axis, stages);
    has_zero = has_zero || own.steps.end - own.steps.begin < max(own.grid.count, 1);
  }

  const RoiPartials partials(layer, false);
  Func &best = stages.best = Func("best");
  best(vars.in_turn()) = partials.start(has_zero);
  for (const MapSource &source : map_sources(layer, packing, vars, box, stages.packed, kernel)) {
    RDom loops(0, layer.most_samples(roi_columns), 0, layer.most_samples(roi_rows), 0,
               layer.most_samples(roi_slices), 0, 2, "step");
    const PerAxis<RVar> step = {loops.z, loops.y, loops.x};
    SampleCorners corners;
    for (const int axis : layer.axes()) {
      loops.where(in_range(step[axis], axes[axis]->steps.begin, axes[axis]->steps.end));
      corners[axis] =
          axes[axis]->corners(vars.along(axis), step[axis], vars.box, source.extents[axis]);
    }
    loops.where(once_if(loops.w, source.is_due && box.is_good));
    const Partial sample =
        partials.of(sample_value(layer.op, map_corners(layer, corners), source.read),
                    sample_number(layer, {loops.z, loops.y, loops.x}));
    best(vars.in_turn()) = Tuple(partials.combine(values_of(best(vars.in_turn())), {{sample, {}}}));
  }
  stages.output = define_pooled(layer, vars, partials, best, rois,
                                turns_of(layer, packing, turns, rois, vars.box), kernel);
  return stages;
}

}  // namespace poolgen::core
