// ROIAlign of rotated boxes on CPUs. Their samples share no rows or columns of the map, so each has
// its own entry in a table, which is filled in vectors across a row of bins.
#pragma once

#include "generator/pipelines/roi/forward.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

RotatedRoiStages define_rotated_roi(const RoiLayer &layer, const Packing &packing, int turns,
                                    KernelInterface &kernel);

}  // namespace poolgen::core
