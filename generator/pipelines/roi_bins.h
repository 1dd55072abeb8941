// The forward ROI pipeline for GPUs, for both operators and all their options: each element of y
// walks its own bin, by tables that a box's threads share.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/stages/gpu_roi_stages.h"

namespace poolgen::core {

BinnedRoiStages define_binned_roi(const RoiLayer &layer, KernelInterface &kernel);

}  // namespace poolgen::core
