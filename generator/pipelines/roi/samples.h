// ROIAlign's maxima of upright boxes on CPUs, which cannot be taken one axis at a time.
#pragma once

#include "generator/pipelines/roi/forward.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

SampledRoiStages define_sampled_roi(const RoiLayer &layer, const Packing &packing, int turns,
                                    KernelInterface &kernel);

}  // namespace poolgen::core
