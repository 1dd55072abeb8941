// Max with indices, unpool and the windows' backward passes on GPUs: when each algorithm applies,
// and how its parameters are chosen.
#pragma once

#include "schedules/gpu/rules.h"

namespace poolgen::core {

// Max with indices. Each thread searches the windows of its own patch.
Algorithm gpu_winners_algorithm();
// Backward, searching windows of open size. A block does so once for its whole plane.
Algorithm gpu_plane_gather_algorithm();
// Backward. A block works out its windows' handouts once, in shared memory.
Algorithm gpu_shared_gather_algorithm();
// Backward. Each thread reads the windows that cover its own patch of dx.
Algorithm gpu_gather_algorithm();
// Unpool, forward. A block finds the last element of x to name each pixel, then fetches it.
Algorithm gpu_unpool_algorithm();
// Unpool, backward. Each thread fetches its own patch of dx.
Algorithm gpu_fetch_algorithm();

// A block's elements of dx under gpu_shared_gather, and the windows that cover them.
SharedTile gather_tile(const Problem &problem, const Schedule &schedule);

}  // namespace poolgen::core
