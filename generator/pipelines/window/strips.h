// Small windows over channels-first rows of open length. The first and last vector of a row are
// each the windows of a fixed, short row, so their borders cost as little as in a fixed kernel.
#pragma once

#include "generator/pipelines/window/reduction.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// A tile is one vector of `lanes` outputs in each of `rows` rows.
RowStripStages define_strips(const Problem &problem, MaxForm form, int lanes, int rows,
                             KernelInterface &kernel);

}  // namespace poolgen::core
