#include "generator/pipelines/roi/backward.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/band_walk.h"
#include "generator/pipelines/roi/crowding.h"
#include "generator/pipelines/roi/running_sum.h"
#include "generator/pipelines/roi/values.h"

namespace poolgen::core {

using namespace Halide;

namespace {

Func define_gradient(const RoiLayer &layer, const ScatterForm &form,
                     const RoiGradientInputs &inputs, const RoiVars &vars) {
  std::vector<Expr> at = {vars.c, vars.w, vars.h, vars.d, vars.plane, vars.box};
  if (form.spare_channels) {
    at[0] = min(vars.c, channels_of(layer) - 1);
    at[4] = min(vars.plane, planes_of(layer) - 1);
  }
  std::vector<Expr> values = {widen(inputs.dy(at), layer.op.type)};
  if (layer.op.indices.present) values.push_back(index_of(inputs.indices(at)));
  Func gradient("gradient");
  gradient(vars.all()) = Tuple(values);
  return gradient;
}

BandSums define_sums(const RoiLayer &layer, const ScatterForm &form,
                     const RoiGradientInputs &inputs, const MapPart &cells, bool is_compensated,
                     const ScatteredRoiStages &stages) {
  const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
  BandSums own;
  own.gradient = define_gradient(layer, form, inputs, stages.vars);
  const Expr is_due =
      is_compensated ? Internal::const_true() : !stages.crowding.is_crowded(stages.in_task({}));
  const BandTap tap = walk_band(layer, inputs.rois, cells, is_due, stages, own);

  const std::vector<Expr> given = values_of(own.gradient(c, tap.bin[roi_columns], tap.bin[roi_rows],
                                                         tap.bin[roi_slices], plane, tap.box));
  const Expr zero = Internal::make_zero(real_type(layer.op.type));
  Expr share = given[0];
  if (!layer.is_average()) share = select(index_names(given[1], tap.index), share, zero);
  if (layer.is_average() || !layer.is_pool()) share *= tap.weight;

  // What falls outside a panel goes to a spare column after it. One before it would make the
  // stages of the sums start at different columns, and the last would run past the buffer.
  const auto &[band, panel] = cells;
  const Expr moved = select(tap.column < panel.begin, panel.end, tap.column);
  const Expr place = stages.panel_columns > 0
                         ? clamp(moved, panel.begin, panel.end)
                         : unsafe_promise_clamped(tap.column, 0, panel.end - 1);
  Func &sums = own.sums = Func("sums");
  sums(stages.in_task({c, w, h, plane})) = Tuple(empty_sum(zero.type(), is_compensated));
  FuncRef sum = sums(
      stages.in_task({c, place, unsafe_promise_clamped(tap.row, band.begin, band.end - 1), plane}));
  // The plain addition may fuse with the share's product.
  sum = Tuple(is_compensated ? plus_term(values_of(sum), share) : RunningSum{sum + share});
  return own;
}

void define_band(const RoiLayer &layer, const ScatterForm &form, const RoiGradientInputs &inputs,
                 int rows, ScatteredRoiStages &stages) {
  const RoiVars &vars = stages.vars;
  MapPart cells{{stages.band * rows, (stages.band + 1) * rows},
                {stages.panel * form.columns, (stages.panel + 1) * form.columns}};
  if (form.columns == 0) cells.columns = {0, map_extent(layer, stages.level, roi_columns)};
  define_crowding(layer, inputs.rois, cells.rows, cells.columns, stages);
  stages.plain = define_sums(layer, form, inputs, cells, false, stages);
  stages.compensated = define_sums(layer, form, inputs, cells, true, stages);

  RDom gate(0, 2, "if_crowded");
  gate.where(once_if(gate.x, stages.crowding.is_crowded(stages.in_task({}))));
  stages.if_crowded = gate.x;
  const std::vector<Expr> at = stages.in_task({vars.c, vars.w, vars.h, vars.plane});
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
    const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
    const int rows = std::min(form.rows, layer.extent(level, roi_rows));
    stages.level = level;
    stages.panel_columns = form.columns;
    define_band(layer, form, inputs, rows, stages);
    const Expr panel = form.columns > 0 ? w / form.columns : 0;
    stages.output = Func("spread");
    stages.output(c, w, h, d, plane, stages.image) =
        narrow(stages.plain.sums(c, w, h, plane, h / rows, panel, d, stages.image), layer.op.type);
    kernel.output({Role::dx}, stages.output, map_view(layer, level), level);
  }
  report_bad_boxes(layer, inputs.rois, kernel);
  return levels;
}

}  // namespace poolgen::core
