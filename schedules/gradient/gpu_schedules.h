// Applies the GPU training algorithms' parameters to their stages.
#pragma once

#include "schedules/gradient/gpu_rules.h"
#include "schedules/gradient/stages.h"

namespace poolgen::core {

void schedule_gpu_shared_winners(const WinnerStages &stages, const SharedTile &tile,
                                 const Schedule &schedule);

// `whole` is dx's box.
void schedule_gpu_gather(const GradientStages &stages, const Box &whole, const Schedule &schedule);
void schedule_gpu_margin_gather(const GradientStages &stages, const Schedule &schedule);
void schedule_gpu_plane_gather(const GradientStages &stages, const Schedule &schedule);
void schedule_gpu_shared_gather(const GradientStages &stages, const SharedTile &tile,
                                const Schedule &schedule);

// `sources` is x's box, and `channels` the number in each table of owners.
void schedule_gpu_unpool(const UnpoolStages &stages, const Box &sources, int channels,
                         const Schedule &schedule);
void schedule_gpu_fetch(const UnpoolStages &stages, const Schedule &schedule);

}  // namespace poolgen::core
