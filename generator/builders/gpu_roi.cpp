// The builders of the ROI algorithms on GPUs.
#include "generator/builders/builders.h"
#include "generator/pipelines/roi/bins.h"
#include "generator/pipelines/roi/gather.h"
#include "schedules/roi/gpu_schedules.h"

namespace poolgen::core {

void build_gpu_roi_bins(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  const BinTile tile(layer, spec.schedule);
  schedule_gpu_roi_bins(layer, define_binned_roi(layer, kernel, tile.parts), tile,
                        block_threads(spec.schedule));
}

void build_gpu_roi_gather(const KernelSpec &spec, KernelInterface &kernel) {
  const RoiLayer layer(spec.problem);
  const GatherTile tile(layer, spec.schedule);
  const GatherForm form{tile.columns, tile.rows, tile.batch, tile.tabulates_weights};
  for (const GatheredRoiStages &level : define_gathered_roi(layer, form, kernel)) {
    schedule_gpu_roi_gather(layer, level, tile);
  }
  schedule_box_check(kernel.status());
}

}  // namespace poolgen::core
