// ROIAlign's maxima on CPUs, which cannot be taken one axis at a time.
#pragma once

#include "generator/pipelines/roi_forward.h"
#include "schedules/stages/roi_stages.h"

namespace poolgen::core {

SampledRoiStages define_sampled_roi(const RoiLayer &layer, const Packing &packing, int turns,
                                    KernelInterface &kernel);

}  // namespace poolgen::core
