// The forward pipelines for a window that is the whole plane, whose taps are then consecutive.
// A strided plane is reduced a row at a time.
#pragma once

#include "generator/pipelines/interface.h"
#include "generator/pipelines/window/reduction.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// Accumulates each channel by itself, `group` pixels at a step.
GlobalStages define_global_by_channel(const Problem &problem, MaxForm form, int group,
                                      KernelInterface &kernel);

// For planes with too few adjacent channels to fill a vector. Accumulates `lanes` pixels side by
// side, `group` such runs at a step, then halves each plane's partial results until one pixel is
// left. `lanes` is a power of two, and no more than the pixels of a plane, or of a strided row.
GlobalStages define_global_by_run(const Problem &problem, MaxForm form, int lanes, int group,
                                  KernelInterface &kernel);

}  // namespace poolgen::core
