// The CPU algorithms for max with indices, unpool and the windows' backward passes, and the rules
// that choose them.
#pragma once

#include "schedules/algorithm.h"

namespace poolgen::core {

Algorithm winners_algorithm();
Algorithm scatter_algorithm();
Algorithm gather_algorithm();
Algorithm unpool_algorithm();

}  // namespace poolgen::core
