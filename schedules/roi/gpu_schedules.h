// Applies the GPU ROI algorithms' parameters to their stages.
#pragma once

#include "schedules/roi/gpu_rules.h"
#include "schedules/roi/gpu_stages.h"

namespace poolgen::core {

void schedule_gpu_roi_bins(const RoiLayer &layer, const BinnedRoiStages &stages,
                           const BinTile &bin_tile, int threads);

void schedule_gpu_roi_gather(const RoiLayer &layer, const GatheredRoiStages &stages,
                             const GatherTile &tile);

// The update of `status` runs over the boxes.
void schedule_box_check(const Halide::Func &status);

}  // namespace poolgen::core
