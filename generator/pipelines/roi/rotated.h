// ROIAlign of rotated boxes on CPUs. Their samples share no rows or columns of the map, so each has
// its own entry in a table, which is filled in vectors across a row of bins.
#pragma once

#include "generator/pipelines/roi/forward.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

struct RotatedForm {
  Packing packing;
  int turns = 1;
  bool fetch_y = false;                // whether to prefetch each bin row's place in y
  bool has_lanes_across_bins = false;  // No branch may then depend on one bin.
};

RotatedRoiStages define_rotated_roi(RoiLayer layer, const RotatedForm &form,
                                    KernelInterface &kernel);

}  // namespace poolgen::core
