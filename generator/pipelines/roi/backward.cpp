#include "generator/pipelines/roi/backward.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/crowding.h"
#include "generator/pipelines/roi/running_sum.h"
#include "generator/pipelines/roi/taps.h"
#include "generator/pipelines/roi/values.h"

namespace poolgen::core {

using namespace Halide;

namespace {

WeightedCell tap_number(const std::vector<WeightedCell> &taps, const Expr &number) {
  return {select(number == 0, taps.front().cell, taps.back().cell),
          select(number == 0, taps.front().weight, taps.back().weight)};
}

// A step's cells ascend, so those in a range are consecutive.
Expr taps_before(const std::vector<WeightedCell> &taps, const Expr &cell) {
  Expr count = 0;
  for (const WeightedCell &tap : taps) count += select(tap.cell < cell, 1, 0);
  return count;
}

Func define_gradient(const RoiLayer &layer, const ScatterForm &form,
                     const RoiGradientInputs &inputs, const RoiVars &vars) {
  std::vector<Expr> at = {vars.c, vars.w, vars.h, vars.plane, vars.box};
  if (form.spare_channels) {
    at[0] = min(vars.c, channels_of(layer) - 1);
    at[3] = min(vars.plane, planes_of(layer) - 1);
  }
  std::vector<Expr> values = {widen(inputs.dy(at), layer.op.type)};
  if (layer.op.indices.present) values.push_back(index_of(inputs.indices(at)));
  Func gradient("gradient");
  gradient(vars.all()) = Tuple(values);
  return gradient;
}

// A task's cells.
struct TaskCells {
  CellRange band, panel;
};

BandSums define_sums(const RoiLayer &layer, const ScatterForm &form,
                     const RoiGradientInputs &inputs, const TaskCells &cells, bool is_compensated,
                     const ScatteredRoiStages &stages) {
  const ImageParam &rois = inputs.rois;
  BandSums own;
  own.gradient = define_gradient(layer, form, inputs, stages.vars);
  const auto &[c, w, h, plane, box, turn, sample, bin] = stages.vars;
  const RoiBox checked = tabulate_box(layer, rois, stages.vars, own.tables);
  const AxisTaps rows(layer, checked, roi_rows, stages.vars, own.tables);
  const AxisTaps columns(layer, checked, roi_columns, stages.vars, own.tables);

  RDom loops({{0, columns.taps_per_step()},
              {0, columns.step_limit()},
              {0, layer.bins[roi_columns]},
              {0, rows.taps_per_step()},
              {0, rows.step_limit()},
              {0, 2},
              {0, layer.bins[roi_rows]},
              {0, 2},
              {0, 2},
              {0, rois.parameter().extent_constraint(1)}},
             "scatter");
  const RVar column_tap = own.column_tap = loops[0];
  const RVar column_step = loops[1];
  const RVar bin_column = loops[2];
  const RVar row_tap = loops[3];
  const RVar row_step = loops[4];
  const RVar bin_row_in_band = own.bin_row_in_band = loops[5];
  const RVar bin_row = loops[6];
  const RVar box_in_band = own.box_in_band = loops[7];
  const RVar box_in_image = own.box_in_image = loops[8];
  const RVar number = loops[9];

  // Every task looks at every box, so the cheapest test comes first.
  const auto &[band, panel] = cells;
  const bool has_panels = stages.panel_columns > 0;
  const RoiBox seen = read_box(layer, rois, box);
  Expr reaches = seen.image == stages.image && seen.level == stages.level &&
                 may_reach(layer, seen, roi_rows, band);
  if (has_panels) reaches = reaches && may_reach(layer, seen, roi_columns, panel);
  Func &is_in_band = own.is_in_band = Func("is_in_band");
  is_in_band(box, stages.band, stages.panel, stages.image) = reaches;
  const CellRange bin_cells = rows.cells(bin_row, number);
  const std::vector<WeightedCell> row_taps = rows.taps(bin_row, row_step, number);
  Expr is_due = may_be_in_image(rois, number, stages.image);
  if (!is_compensated) {
    is_due = is_due && !stages.crowding.is_crowded(stages.band, stages.panel, stages.image);
  }
  loops.where(once_if(box_in_image, is_due));
  loops.where(once_if(box_in_band, is_in_band(number, stages.band, stages.panel, stages.image)));
  loops.where(once_if(bin_row_in_band, bin_cells.begin < band.end && bin_cells.end > band.begin));
  loops.where(in_range(row_step, rows.begin(bin_row, number), rows.end(bin_row, number)));
  loops.where(
      in_range(row_tap, taps_before(row_taps, band.begin), taps_before(row_taps, band.end)));
  loops.where(
      in_range(column_step, columns.begin(bin_column, number), columns.end(bin_column, number)));

  const Expr width = map_extent(layer, stages.level, roi_columns);
  const WeightedCell row = tap_number(row_taps, row_tap);
  const WeightedCell column = tap_number(columns.taps(bin_column, column_step, number), column_tap);
  const std::vector<Expr> given = values_of(own.gradient(c, bin_column, bin_row, plane, number));
  const Expr zero = Internal::make_zero(real_type(layer.op.type));
  Expr share = given[0];
  if (!layer.is_average()) {
    const Expr index = layer.is_pool() ? row.cell * width + column.cell
                                       : row_step * layer.op.roi.samples[roi_columns] + column_step;
    share = select(index_names(given[1], index), share, zero);
  }
  if (layer.is_average() || !layer.is_pool()) share *= exact_multiply(row.weight, column.weight);

  // What falls outside a panel goes to a spare column after it. One before it would make the
  // stages of the sums start at different columns, and the last would run past the buffer.
  const Expr moved = select(column.cell < panel.begin, panel.end, column.cell);
  const Expr place = has_panels ? clamp(moved, panel.begin, panel.end)
                                : unsafe_promise_clamped(column.cell, 0, width - 1);
  Func &sums = own.sums = Func("sums");
  sums(c, w, h, plane, stages.band, stages.panel, stages.image) =
      Tuple(empty_sum(zero.type(), is_compensated));
  FuncRef sum = sums(c, place, unsafe_promise_clamped(row.cell, band.begin, band.end - 1), plane,
                     stages.band, stages.panel, stages.image);
  // The plain addition may fuse with the share's product.
  sum = Tuple(is_compensated ? plus_term(values_of(sum), share) : RunningSum{sum + share});
  return own;
}

void define_band(const RoiLayer &layer, const ScatterForm &form, const RoiGradientInputs &inputs,
                 int rows, ScatteredRoiStages &stages) {
  const RoiVars &vars = stages.vars;
  TaskCells cells{{stages.band * rows, (stages.band + 1) * rows},
                  {stages.panel * form.columns, (stages.panel + 1) * form.columns}};
  if (form.columns == 0) cells.panel = {0, map_extent(layer, stages.level, roi_columns)};
  define_crowding(layer, inputs.rois, cells.band, cells.panel, stages);
  stages.plain = define_sums(layer, form, inputs, cells, false, stages);
  stages.compensated = define_sums(layer, form, inputs, cells, true, stages);

  RDom gate(0, 2, "if_crowded");
  gate.where(once_if(gate.x, stages.crowding.is_crowded(stages.band, stages.panel, stages.image)));
  stages.if_crowded = gate.x;
  const std::vector<Var> at = {vars.c,      vars.w,       vars.h,      vars.plane,
                               stages.band, stages.panel, stages.image};
  // Only a term that names the gate makes it a loop of this update.
  stages.plain.sums(at) = select(gate.x < 2, stages.compensated.sums(at)[0], stages.plain.sums(at));
}

}  // namespace

std::vector<ScatteredRoiStages> define_scattered_roi(const RoiLayer &layer, const ScatterForm &form,
                                                     KernelInterface &kernel) {
  const RoiGradientInputs inputs = gradient_inputs(layer, kernel);
  std::vector<ScatteredRoiStages> levels(layer.levels);
  for (int level = 0; level < layer.levels; ++level) {
    ScatteredRoiStages &stages = levels[level];
    const auto &[c, w, h, plane, box, turn, sample, bin] = stages.vars;
    const int rows = std::min(form.rows, layer.extent(level, roi_rows));
    stages.level = level;
    stages.panel_columns = form.columns;
    define_band(layer, form, inputs, rows, stages);
    const Expr panel = form.columns > 0 ? w / form.columns : 0;
    stages.output = Func("spread");
    stages.output(c, w, h, plane, stages.image) =
        narrow(stages.plain.sums(c, w, h, plane, h / rows, panel, stages.image), layer.op.type);
    kernel.output({Role::dx}, stages.output, map_view(layer, level), level);
  }
  report_bad_boxes(layer, inputs.rois, kernel);
  return levels;
}

}  // namespace poolgen::core
