// The CPU algorithms for max, avg, lp and subsample going forward, and the rules that choose them.
#pragma once

#include "schedules/algorithm.h"

namespace poolgen::core {

Algorithm global_runs_algorithm();
Algorithm global_channels_algorithm();
Algorithm transposed_algorithm();
Algorithm direct_algorithm();
Algorithm separable_algorithm();
Algorithm strips_algorithm();
Algorithm rows_algorithm();

}  // namespace poolgen::core
