// The CPU algorithms for max, avg, lp and subsample going forward, and the rules that choose them.
#pragma once

#include "schedules/algorithm.h"
#include "schedules/window_geometry.h"

namespace poolgen::core {

// Whether `direct` can write out all of a window's taps.
bool fits_in_registers(const WindowGeometry &geometry);

Algorithm global_runs_algorithm();
Algorithm global_channels_algorithm();
Algorithm transposed_algorithm();
Algorithm direct_algorithm();
Algorithm separable_algorithm();
Algorithm strips_algorithm();
Algorithm rows_algorithm();

}  // namespace poolgen::core
