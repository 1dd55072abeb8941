#include "generator/compiler/roi_builders.h"

#include "generator/pipelines/reduction.h"
#include "generator/pipelines/roi_backward.h"
#include "generator/pipelines/roi_samples.h"
#include "generator/pipelines/roi_separable.h"
#include "schedules/cpu/roi_schedules.h"
#include "schedules/machine.h"

namespace poolgen::core {

namespace {

// A task packs one tile of planes, so this may set how many planes a task has.
Packing packing_of(const RoiLayer &layer, const ChannelTile &tile, int cells, Schedule &schedule) {
  if (schedule["pack"] > 0) schedule.parameters["planes"] = tile.extent;
  return {schedule["pack"], schedule["boxes"], cells,
          layer.is_planar() && tile.rounded > tile.extent};
}

}  // namespace

void build_roi_separable(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  Schedule schedule = spec.schedule;
  const bool is_planar = layer.is_planar();
  const int sums = schedule["sums"];
  const ChannelTile tile =
      is_planar ? plane_tile(layer, schedule["tile"])
                : vector_tile(layer, schedule["lanes"], std::max(sums / schedule["rows"], 1));

  // A strip is summed in equal pieces of whole vectors, each in all of the tile's planes at once.
  const int64_t elements = int64_t{schedule["strip"]} * layer.channels;
  const int lanes = fitting_lanes(elements, schedule["lanes"]);
  const int64_t most =
      std::min<int64_t>(elements / lanes, std::max(is_planar ? sums / tile.lanes : sums, 1));
  const int64_t vectors = ceil_div(elements, lanes);
  const int piece = lanes * narrow_extent(ceil_div(vectors, ceil_div(vectors, most)));

  SeparableForm form;
  form.strip = schedule["strip"];
  form.piece = piece;
  form.turns = schedule["turns"];
  form.packing = packing_of(layer, tile, piece, schedule);
  form.native_max = max_form(layer.op, spec.target, true) == MaxForm::native;
  form.fetch_y = schedule["fetch_y"] != 0;
  schedule_roi_separable(layer, define_separable_roi(layer, form, kernel), tile, lanes, schedule);
}

void build_roi_samples(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  Schedule schedule = spec.schedule;
  // Nothing past a cell's last channel may be read, so adjacent channels take only whole vectors.
  const int lanes = fitting_lanes(layer.channels, schedule["lanes"]);
  const int extent = lanes * std::min(schedule["vectors"], layer.channels / lanes);
  const ChannelTile tile = layer.is_planar()
                               ? vector_tile(layer, schedule["lanes"], schedule["vectors"])
                               : ChannelTile{lanes, extent, extent};
  const int cells = fitting_lanes(layer.smallest_extent(roi_columns), schedule["lanes"]);
  const Packing packing = packing_of(layer, tile, cells, schedule);
  schedule_roi_samples(layer, define_sampled_roi(layer, packing, schedule["turns"], kernel), tile,
                       cells, schedule);
}

void build_roi_scatter(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  const ChannelTile tile = vector_tile(layer, spec.schedule["lanes"], spec.schedule["vectors"]);
  const ScatterForm form{spec.schedule["rows"], tile.rounded > tile.extent};
  for (const ScatteredRoiStages &level : define_scattered_roi(layer, form, kernel)) {
    schedule_roi_scatter(layer, level, tile, spec.schedule);
  }
}

}  // namespace poolgen::core
