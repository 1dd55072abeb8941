// Applies a schedule's parameters to the forward window pipelines, on any CPU. The parameters are
// described with their rules, in the *_rules.cpp files.
#pragma once

#include "schedules/schedule.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

void schedule_transposed(const TransposedStages &stages, const Schedule &schedule);
void schedule_direct(const WindowStages &stages, const Schedule &schedule);
// For a direct schedule of one output at a time, whose axes are all loops or all written out.
void keep_totals_single(const WindowStages &stages);
void schedule_separable(const WindowStages &stages, const Schedule &schedule);
void schedule_strips(const RowStripStages &stages);
void schedule_rows(const RowStages &stages, const Schedule &schedule);
void schedule_pixel_loops(const PixelLoopStages &stages, const Schedule &schedule);
void schedule_sliding(const SlidingStages &stages);
void schedule_global_channels(const GlobalStages &stages, const Schedule &schedule);
void schedule_global_runs(const GlobalStages &stages, const Schedule &schedule);

}  // namespace poolgen::core
