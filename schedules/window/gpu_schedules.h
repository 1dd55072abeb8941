// Applies the GPU window algorithms' parameters to their stages.
#pragma once

#include "schedules/window/gpu_rules.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// The width is reduced first.
void schedule_gpu_separable(const WindowStages &stages, const SharedTile &tile,
                            const Schedule &schedule);

void schedule_block_reduction(const BlockReductionStages &stages, int channels, int planes,
                              const ReducingBlock &block);

}  // namespace poolgen::core
