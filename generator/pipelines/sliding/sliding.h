// The pipeline that serves any window over an image of any size, in scratch of a fixed size. Its
// cost for each output hardly depends on the window. Each row of x goes through the line buffer
// (line.h), passes along the row (spans.h) and a ring of rows (ring.h) on its way to y.
#pragma once

#include "generator/pipelines/sliding/terms.h"
#include "schedules/window/sliding_form.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// `unturned` is the geometry of the windows over the terms' input.
SlidingStages define_sliding(const WindowGeometry &unturned, const SlidingForm &form,
                             const SlidingTerms &terms, KernelInterface &kernel);

}  // namespace poolgen::core
