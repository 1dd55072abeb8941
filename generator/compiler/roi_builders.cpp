#include "generator/compiler/roi_builders.h"

#include "generator/pipelines/roi_backward.h"
#include "generator/pipelines/roi_forward.h"
#include "generator/pipelines/roi_values.h"
#include "schedules/cpu/roi_schedules.h"
#include "schedules/machine.h"

namespace poolgen::core {

void build_roi_separable(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  const Schedule &schedule = spec.schedule;
  const bool is_planar = layer.channels == 1;
  const int sums = schedule["sums"];
  const ChannelTile tile(layer, schedule["lanes"],
                         is_planar ? 1 : std::max(sums / schedule["rows"], 1));

  // A strip is summed in equal pieces of whole vectors, each in all of the tile's planes at once.
  const int64_t elements = int64_t{schedule["strip"]} * layer.channels;
  const int lanes = fitting_lanes(elements, schedule["lanes"]);
  const int64_t most = std::min<int64_t>(elements / lanes, std::max(is_planar ? sums / tile.lanes : sums, 1));
  const int64_t vectors = ceil_div(elements, lanes);
  const int piece = lanes * narrow_extent(ceil_div(vectors, ceil_div(vectors, most)));

  const StripForm form{schedule["strip"], piece, is_planar && tile.rounded > tile.extent};
  schedule_roi_separable(layer, define_separable_roi(layer, form, schedule["turns"], kernel), tile, lanes, schedule);

  // The next tile of planes is read and written in the same places as this one.
  const int64_t ahead = int64_t{is_planar ? tile.extent : layer.channels};
  for (int level = 0; level < layer.levels; ++level) {
    kernel.look_ahead(level_operand("x", level), schedule["x_ahead"] * ahead * layer.extent(level, roi_rows) *
                                                     layer.extent(level, roi_columns));
  }
  const int64_t bins = int64_t{layer.bins[roi_rows]} * layer.bins[roi_columns];
  kernel.look_ahead("y", schedule["y_ahead"] * ahead * (layer.planes > 1 ? bins : layer.bins[roi_columns]));
}

void build_roi_samples(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  schedule_roi_samples(layer, define_sampled_roi(layer, spec.schedule["turns"], kernel), spec.schedule);
}

void build_roi_scatter(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  const ChannelTile tile(layer, spec.schedule["lanes"], spec.schedule["vectors"]);
  const ScatterForm form{spec.schedule["rows"], tile.rounded > tile.extent};
  for (const ScatteredRoiStages &level : define_scattered_roi(layer, form, kernel)) {
    schedule_roi_scatter(layer, level, tile, spec.schedule);
  }
}

}  // namespace poolgen::core
