// The CPU algorithms for ROIAlign and RoIPool: each defines a pipeline and schedules it.
#include "generator/builders/builders.h"
#include "generator/pipelines/roi/backward.h"
#include "generator/pipelines/roi/bins.h"
#include "generator/pipelines/roi/rotated.h"
#include "generator/pipelines/roi/samples.h"
#include "generator/pipelines/roi/separable.h"
#include "generator/pipelines/window/reduction.h"
#include "schedules/machine.h"
#include "schedules/roi/cpu_schedules.h"

namespace poolgen::core {

namespace {

// For each intermediate that grows with an open width: rows of partial results, or a band of dx.
constexpr int64_t room_for_rows = 4 << 20;
// The last resort cuts a band of an open width into panels of this many columns.
constexpr int panel_columns = 256;

// Leaves to later cases the maps whose adaptive samples would outgrow their tables.
RoiLayer tabulated_layer(const KernelSpec &spec, KernelInterface &kernel) {
  RoiLayer layer(spec.problem);
  layer.takes_any_map = kernel.this_case().is_last_resort;
  for (const int axis : layer.axes()) {
    if (layer.takes_any_map || !layer.has_open_samples(axis)) continue;
    kernel.require(largest_map_extent(layer, axis) <= layer.extent_limit(axis));
  }
  kernel.set_room(room_for_rows);
  return layer;
}

// The pipelines promise Halide that a strip fits in every map, and its tasks are counted in 32
// bits.
void require_forward_fit(const RoiLayer &layer, int strip, const Schedule &schedule,
                         KernelInterface &kernel) {
  for (int level = 0; level < layer.levels; ++level) {
    if (strip > 1) kernel.require(map_extent(layer, level, roi_columns) >= strip);
  }
  if (!layer.has_open_planes()) return;
  const Halide::Expr groups = Halide::cast<int64_t>(kernel.boxes() / schedule["boxes"] + 1);
  kernel.require(groups * parts_of(planes_of(layer), schedule["planes"]) <=
                 INT32_MAX / most_packed_maps);
}

// A task packs one tile of planes, so this may set how many planes a task has.
Packing packing_of(const RoiLayer &layer, const ChannelTile &tile, int cells, Schedule &schedule) {
  if (schedule["pack"] > 0) schedule.parameters["planes"] = schedule.used_as("planes", tile.extent);
  return {schedule["pack"], schedule["boxes"], cells, tile.rounded,
          layer.is_planar() && tile.rounded > tile.extent};
}

// Nothing past a cell's last channel may be read, so adjacent channels take only whole vectors.
ChannelTile sampled_tile(const RoiLayer &layer, const Schedule &schedule) {
  if (layer.is_planar()) return vector_tile(layer, schedule["lanes"], schedule["vectors"]);
  const int lanes = schedule.used_as("lanes", fitting_lanes(layer.channels, schedule["lanes"]));
  const int extent = lanes * std::min(schedule["vectors"], layer.channels / lanes);
  return {lanes, extent, extent};
}

}  // namespace

void build_roi_separable(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer = tabulated_layer(spec, kernel);
  Schedule schedule = spec.schedule;
  const bool is_planar = layer.is_planar();
  const int sums = schedule["sums"];
  const ChannelTile tile =
      is_planar ? plane_tile(layer, schedule["tile"])
                : vector_tile(layer, schedule["lanes"], std::max(sums / schedule["rows"], 1));

  // A strip is summed in equal pieces of whole vectors, each in all of the tile's planes at once.
  const int run = layer.has_gaps() ? 1 : schedule["strip"];
  const int64_t elements = int64_t{run} * layer.channels;
  const int lanes = schedule.used_as("lanes", fitting_lanes(elements, schedule["lanes"]));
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
  kernel.require(run * channels_of(layer) >= piece);
  require_forward_fit(layer, form.strip, schedule, kernel);
  schedule_roi_separable(layer, define_separable_roi(layer, form, kernel), tile, lanes, schedule);
}

void build_roi_samples(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer = tabulated_layer(spec, kernel);
  Schedule schedule = spec.schedule;
  const ChannelTile tile = sampled_tile(layer, schedule);
  const int cells = fitting_lanes(layer.smallest_extent(roi_columns), schedule["lanes"]);
  const Packing packing = packing_of(layer, tile, cells, schedule);
  require_forward_fit(layer, packing.cells_per_box > 0 ? cells : 1, schedule, kernel);
  schedule_roi_samples(layer, define_sampled_roi(layer, packing, schedule["turns"], kernel), tile,
                       cells, schedule);
}

void build_roi_rotated(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer = tabulated_layer(spec, kernel);
  Schedule schedule = spec.schedule;
  const int side_by_side = layer.is_planar() ? layer.planes : layer.channels;
  const int few = std::min(side_by_side, 4);
  ChannelTile tile =
      schedule["across"] != 0 ? ChannelTile{1, few, few} : sampled_tile(layer, schedule);
  // Passes join whole tiles, and only where no more channels are then computed twice.
  int passes =
      schedule["across"] != 0 ? 1 : std::min(schedule["passes"], side_by_side / tile.rounded);
  while (passes > 1 && ceil_div(side_by_side, tile.rounded) % passes != 0) --passes;
  passes = schedule.used_as("passes", std::max(passes, 1));
  tile = {tile.lanes, tile.extent * passes, tile.rounded * passes};
  const int cells =
      fitting_lanes(layer.smallest_extent(roi_columns), std::min(schedule["lanes"], 8));
  const Packing packing = packing_of(layer, tile, cells, schedule);
  require_forward_fit(layer, packing.cells_per_box > 0 ? cells : 1, schedule, kernel);
  const RotatedForm form{packing, schedule["turns"], schedule["fetch_y"] != 0,
                         schedule["across"] != 0};
  schedule_roi_rotated(layer, define_rotated_roi(layer, form, kernel), tile, passes, cells,
                       schedule);
}

void build_roi_bins(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  const int lanes = spec.schedule.used_as(
      "lanes",
      fitting_lanes(layer.is_planar() ? layer.planes : layer.channels, spec.schedule["lanes"]));
  schedule_roi_bins(layer, define_binned_roi(layer, kernel), lanes);
}

void build_roi_scatter(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer = tabulated_layer(spec, kernel);
  const ChannelTile tile = vector_tile(layer, spec.schedule["lanes"], spec.schedule["vectors"]);
  spec.schedule.used_as("lanes", tile.lanes);
  const bool has_panels = layer.takes_any_map && layer.has_open_extent(roi_columns);
  const ScatterForm form{spec.schedule["rows"], has_panels ? panel_columns : 0,
                         tile.rounded > tile.extent};
  for (const ScatteredRoiStages &level : define_scattered_roi(layer, form, kernel)) {
    schedule_roi_scatter(layer, level, tile, spec.schedule);
  }
}

}  // namespace poolgen::core
