// Applies a schedule's parameters to the pipelines of max with indices, unpool and the windows'
// backward passes, on any CPU. The parameters are described with their rules, in
// cpu_rules.cpp.
#pragma once

#include "schedules/gradient/stages.h"
#include "schedules/schedule.h"

namespace poolgen::core {

void schedule_winners(const WinnerStages &stages, const Schedule &schedule);
void schedule_gather(const GradientStages &stages, const Schedule &schedule);
void schedule_scatter_tiles(const ScatterTileStages &stages);
void schedule_scatter(const ScatterStages &stages, const Schedule &schedule);
void schedule_parameter_gradients(const ParameterStages &stages, const WindowVars &vars,
                                  const WindowGeometry &geometry, int lanes);
void schedule_margin_gather(const GradientStages &stages, const Schedule &schedule);
void schedule_unpool(const UnpoolStages &stages, const Schedule &schedule);

}  // namespace poolgen::core
