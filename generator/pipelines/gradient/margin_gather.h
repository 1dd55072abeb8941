// An average's gradient where x has margins. An element of dx takes the gradient of each place that
// holds a copy of it, and such a place may be at the other end of the axis.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/gradient/stages.h"

namespace poolgen::core {

// Its loops depend on the pixel, so vectors may run only along the channels.
GradientStages define_margin_gather(const Problem &problem, KernelInterface &kernel);

}  // namespace poolgen::core
