// The forward pipeline for both ROI operators and all their options, in which each element of y
// walks its own bin. It serves GPUs, and CPUs where no other fits an open problem's extents.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/roi/gpu_stages.h"

namespace poolgen::core {

// An average of samples may be split into 2 or 4 `parts`, which read different columns of the map.
BinnedRoiStages define_binned_roi(RoiLayer layer, KernelInterface &kernel, int parts = 1);

}  // namespace poolgen::core
