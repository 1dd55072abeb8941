// Applies the GPU ROI algorithms' parameters to their stages.
#pragma once

#include "schedules/roi/gpu_rules.h"
#include "schedules/roi/gpu_stages.h"

namespace poolgen::core {

void schedule_gpu_roi_bins(const RoiLayer &layer, const BinnedRoiStages &stages,
                           const Schedule &schedule);

// A thread has one vector of one cell in a tile of `columns` x `rows`.
void schedule_gpu_roi_gather(const RoiLayer &layer, const GatheredRoiStages &stages,
                             const ChannelVectors &vectors, int columns, int rows);

// The update of `status` runs over the boxes.
void schedule_box_check(const Halide::Func &status);

}  // namespace poolgen::core
