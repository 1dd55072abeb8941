#include "generator/pipelines/roi_samples.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi_forward.h"
#include "generator/pipelines/roi_taps.h"
#include "generator/pipelines/roi_values.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// One axis of a box's samples, with those outside the map, which a maximum must count as 0.
struct SampledAxis {
  SampledAxis(const RoiLayer &layer, const RoiBox &box, int axis, SampledRoiStages &stages)
      : grid(sample_grid(layer, box, axis)) {
    const auto entry = [](const std::array<Corner, 2> &corners) -> Tuple {
      const auto &[low, high] = corners;
      return {select(low.is_inside, low.cell, -1), select(high.is_inside, high.cell, -1),
              low.weight, high.weight};
    };
    table = tabulate_samples(layer, grid, axis, stages.vars, entry, stages.tables);
  }

  std::array<Corner, 2> corners(const Expr &bin, const Expr &step, const Expr &box,
                                int extent) const {
    const Tuple entry = table(bin, step, box);
    const auto corner = [&](int i) {
      return Corner{clamp(entry[i], 0, extent - 1), entry[2 + i], entry[i] >= 0};
    };
    return {corner(0), corner(1)};
  }

  SampleGrid grid;
  Func table;
};

}  // namespace

// Where not all samples are visited, some that are lie outside the map, and stand for the rest.
SampledRoiStages define_sampled_roi(const RoiLayer &layer, int turns, KernelInterface &kernel) {
  SampledRoiStages stages;
  const RoiVars &vars = stages.vars;
  const ImageParam rois = rois_input(kernel);
  const RoiBox box = tabulate_box(layer, rois, vars, stages.tables);
  const SampledAxis rows(layer, box, roi_rows, stages);
  const SampledAxis columns(layer, box, roi_columns, stages);

  const RoiPartials partials(layer, false);
  const Expr is_empty = !box.is_good || rows.grid.count == 0 || columns.grid.count == 0;
  Func &best = stages.best = Func("best");
  best(vars.in_turn()) = partials.start(is_empty);
  for (int level = 0; level < layer.levels; ++level) {
    const ImageParam x = map_input(layer, level, kernel);
    RDom step(0, layer.most_samples(roi_columns), 0, layer.most_samples(roi_rows), "step");
    step.where(in_range(step.x, 0, columns.grid.visited));
    step.where(in_range(
        step.y, 0, end_at_level(layer, box, level, select(box.is_good, rows.grid.visited, 0))));
    const auto read = [&](const Expr &row, const Expr &column) {
      return real_of(layer.op, x(column * layer.channels + vars.c, row,
                                 box.image * layer.planes + vars.plane));
    };
    const Expr value = sample_value(
        layer.op, rows.corners(vars.h, step.y, vars.box, layer.extent(level, roi_rows)),
        columns.corners(vars.w, step.x, vars.box, layer.extent(level, roi_columns)), read);
    const Expr number = step.y * layer.op.roi.samples[roi_columns] + step.x;
    best(vars.in_turn()) = Tuple(
        partials.combine(values_of(best(vars.in_turn())), {{partials.of(value, number), {}}}));
  }
  stages.output = define_pooled(layer, vars, partials, best, rois,
                                turns_by_row(layer, rois, vars.box, turns), kernel);
  return stages;
}

}  // namespace poolgen::core
