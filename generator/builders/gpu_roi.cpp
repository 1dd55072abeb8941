// The builders of the ROI algorithms on GPUs.
#include <algorithm>
#include "generator/builders/builders.h"

#include "generator/pipelines/roi/bins.h"
#include "generator/pipelines/roi/gather.h"
#include "schedules/roi/gpu_schedules.h"

namespace poolgen::core {

void build_gpu_roi_bins(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  schedule_gpu_roi_bins(layer, define_binned_roi(layer, kernel), spec.schedule);
}

void build_gpu_roi_gather(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  const ChannelVectors vectors(layer, spec.schedule);
  const int cells = block_threads(spec.schedule) / vectors.vectors;
  const int columns =
      spec.schedule.at_most("columns", std::min(cells, layer.largest_extent(roi_columns)));
  const int rows = std::min(cells / columns, layer.largest_extent(roi_rows));
  const std::vector<GatheredRoiStages> levels =
      define_gathered_roi(layer, {columns, rows, max_block_threads}, kernel);
  for (int level = 0; level < layer.levels; ++level) {
    schedule_gpu_roi_gather(layer, levels[level], vectors, columns, rows);
  }
  schedule_box_check(kernel.status());
}

}  // namespace poolgen::core
