// The forward ROI pipelines for CPUs.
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
SeparableRoiStages define_separable_roi(const RoiLayer &layer, const StripForm &form,
                                        KernelInterface &kernel);

// ROIAlign's maxima, which cannot be taken one axis at a time.
SampledRoiStages define_sampled_roi(const RoiLayer &layer, KernelInterface &kernel);

}  // namespace poolgen::core
