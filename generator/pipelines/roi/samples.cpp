#include "generator/pipelines/roi/samples.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/forward.h"
#include "generator/pipelines/roi/taps.h"
#include "generator/pipelines/roi/values.h"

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
                                const Expr &extent) const {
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
SampledRoiStages define_sampled_roi(const RoiLayer &layer, const Packing &packing, int turns,
                                    KernelInterface &kernel) {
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

  // Adds a loop over a bin's samples, in which `read` takes a row and a column.
  const auto rank_samples = [&](const Expr &is_due, const Expr &height, const Expr &width,
                                const std::function<Expr(Expr, Expr)> &read) {
    RDom step(0, layer.most_samples(roi_columns), 0, layer.most_samples(roi_rows), 0, 2, "step");
    step.where(in_range(step.x, 0, columns.grid.visited));
    step.where(in_range(step.y, 0, rows.grid.visited));
    step.where(once_if(step.z, is_due && box.is_good));
    const Expr value = sample_value(layer.op, rows.corners(vars.h, step.y, vars.box, height),
                                    columns.corners(vars.w, step.x, vars.box, width), read);
    const Expr number = step.y * layer.op.roi.samples[roi_columns] + step.x;
    best(vars.in_turn()) = Tuple(
        partials.combine(values_of(best(vars.in_turn())), {{partials.of(value, number), {}}}));
  };

  const Expr packs = is_packed(layer, packing, vars.turn, kernel);
  const Expr plane = plane_to_read(layer, packing, vars.plane);
  for (int level = 0; level < layer.levels; ++level) {
    const MapInput x(layer, level, kernel);
    rank_samples(!packs && box.level == level, map_extent(layer, level, roi_rows),
                 map_extent(layer, level, roi_columns), [&](const Expr &row, const Expr &column) {
                   return real_of(layer.op, x(vars.c, column, row, plane, box.image));
                 });
  }
  if (packing.cells_per_box > 0) {
    stages.packed =
        define_packed(layer, packing, vars, [](const Expr &real) { return real; }, kernel);
    rank_samples(packs, largest_map_extent(layer, roi_rows), largest_map_extent(layer, roi_columns),
                 [&](const Expr &row, const Expr &column) -> Expr {
                   return stages.packed.map(vars.plane, packed_place(layer, column, row, 1),
                                            vars.turn);
                 });
  }
  stages.output = define_pooled(layer, vars, partials, best, rois,
                                turns_of(layer, packing, turns, rois, vars.box), kernel);
  return stages;
}

}  // namespace poolgen::core
