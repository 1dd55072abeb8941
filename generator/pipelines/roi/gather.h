// The backward ROI pipeline for GPUs. No two threads add to one element, so it needs no atomics
// and gives the same sums in every run.
#pragma once

#include <vector>

#include "generator/pipelines/interface.h"
#include "schedules/roi/gpu_stages.h"

namespace poolgen::core {

struct GatherForm {
  int columns, rows;  // of a tile of cells
  int batch;          // how many boxes are tabulated at once; a power of two
  bool tabulates_weights;
};

// One for each level. It reports bad boxes too.
std::vector<GatheredRoiStages> define_gathered_roi(const RoiLayer &layer, const GatherForm &form,
                                                   KernelInterface &kernel);

}  // namespace poolgen::core
