// Applies a schedule's parameters to the pipelines of max with indices, unpool and the windows'
// backward passes, on any CPU. The parameters are described with their rules, in
// training_rules.cpp.
#pragma once

#include "schedules/schedule.h"
#include "schedules/stages/training_stages.h"

namespace poolgen::core {

inline bool ends_in_whole_strides(const Schedule &schedule) {
  return schedule.parameters.count("whole_strides") != 0 && schedule["whole_strides"] != 0;
}

void schedule_winners(const WinnerStages &stages, const Schedule &schedule);
void schedule_gather(const GradientStages &stages, const Schedule &schedule);
void schedule_scatter(const ScatterStages &stages, const Schedule &schedule);
void schedule_parameter_gradients(const ParameterStages &stages, const WindowVars &vars,
                                  const WindowGeometry &geometry, int lanes);
void schedule_unpool(const UnpoolStages &stages, const Schedule &schedule);

}  // namespace poolgen::core
