// The CPU algorithms for max, avg, lp and subsample going forward, and the rules that choose them.
#pragma once

#include "schedules/algorithms.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

// Whether `direct` can write out all of a window's taps.
bool fits_in_registers(const WindowGeometry &geometry);

}  // namespace poolgen::core
