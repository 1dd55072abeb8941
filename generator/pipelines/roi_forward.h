// The forward ROI pipelines for CPUs. The maps' rows are dealt out among `turns`, and a box is
// computed in the turn of its middle row, so that boxes which overlap meet in the cache.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/stages/roi_stages.h"

namespace poolgen::core {

struct StripForm {
  int cells;          // in a strip; at most the narrowest map's width
  int piece;          // how many of a strip's elements are summed at once
  bool spare_planes;  // whether a schedule may ask for planes past an image's last
};

// ROIAlign's average, and RoIPool.
SeparableRoiStages define_separable_roi(const RoiLayer &layer, const StripForm &form, int turns,
                                        KernelInterface &kernel);

// ROIAlign's maxima, which cannot be taken one axis at a time.
SampledRoiStages define_sampled_roi(const RoiLayer &layer, int turns, KernelInterface &kernel);

}  // namespace poolgen::core
