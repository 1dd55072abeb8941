// A forward window pipeline for GPUs that reduces down x's columns first. Neighbouring threads then
// read neighbouring elements, whatever the stride. The columns' results have their padding, so the
// pass along the rows has no borders to test, and reads whole words.
#pragma once

#include "generator/pipelines/window/window.h"
#include "schedules/window/gpu_schedules.h"

namespace poolgen::core {

// The width's window must not be open.
ColumnTileStages define_column_tiles(const Problem &problem, const WindowForm &form,
                                     KernelInterface &kernel);

}  // namespace poolgen::core
