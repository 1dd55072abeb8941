// The CPU algorithms for max, avg, lp and subsample going forward, and the rules that choose them.
#pragma once

#include "schedules/algorithms.h"
#include "schedules/window/layer.h"

namespace poolgen::core {

// Whether `direct` can write out all of a window's taps.
bool fits_in_registers(const WindowGeometry &geometry);

// Whether `direct` beats the algorithms that come after it.
bool prefers_direct(const WindowLayer &layer);

}  // namespace poolgen::core
