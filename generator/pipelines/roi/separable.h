// ROIAlign's average and RoIPool of upright boxes on CPUs. Each bin's rows and slices are reduced
// across the box's whole width, which reads x in long runs, and then each bin's columns.
#pragma once

#include "generator/pipelines/roi/forward.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

struct SeparableForm {
  int strip = 1;  // cells; at most the narrowest map's width
  int piece = 1;  // how many of a strip's elements are reduced at once
  int turns = 1;
  Packing packing;
  bool native_max = false;  // whether the target's own maximum will do
  bool fetch_y = false;     // whether to prefetch each bin row's place in y
};

SeparableRoiStages define_separable_roi(const RoiLayer &layer, const SeparableForm &form,
                                        KernelInterface &kernel);

}  // namespace poolgen::core
