// Max with indices, unpool and the windows' backward passes on GPUs: when each algorithm applies,
// and how its parameters are chosen.
#pragma once

#include "schedules/gpu/rules.h"

namespace poolgen::core {

// A block's outputs under gpu_shared_winners, and the rows' winners that they need.
SharedTile winner_tile(const Problem &problem, const Schedule &schedule);

// A block's elements of dx under gpu_shared_gather, and the windows that cover them.
SharedTile gather_tile(const Problem &problem, const Schedule &schedule);

}  // namespace poolgen::core
