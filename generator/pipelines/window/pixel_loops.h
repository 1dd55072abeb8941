// Each pixel of y loops over its own taps, for several vectors of channels at a time. That needs no
// buffer and no test of a border, so it suits windows that vary in size and hardly overlap.
#pragma once

#include "generator/pipelines/window/reduction.h"

namespace poolgen::core {

PixelLoopStages define_pixel_loops(const Problem &problem, MaxForm form, KernelInterface &kernel);

}  // namespace poolgen::core
