// The caches that the CPU rules assume, and the arithmetic that all rules use to cut extents up.
#pragma once

#include <cstdint>

#include "runtime/target.h"

namespace poolgen::core {

constexpr int cache_line_bytes = 64;
// What one core of an x86 CPU can count on in the last cache.
constexpr int64_t last_cache_bytes = 16 << 20;

constexpr int64_t ceil_div(int64_t value, int64_t divisor) {
  return (value + divisor - 1) / divisor;
}

constexpr int64_t round_up(int64_t value, int64_t multiple) {
  return ceil_div(value, multiple) * multiple;
}

// Whether covering `extent` elements takes at least a fifth fewer lanes with half vectors.
constexpr bool halves_fit_better(int64_t extent, int lanes) {
  return round_up(extent, lanes / 2) * 5 <= round_up(extent, lanes) * 4;
}

// The size of the fewest equal parts of `extent` that are no larger than `largest`.
constexpr int even_part(int64_t extent, int64_t largest) {
  return static_cast<int>(ceil_div(extent, ceil_div(extent, largest > 1 ? largest : 1)));
}

// The widest vector that fits in `extent` elements: `lanes`, or a smaller power of two.
constexpr int fitting_lanes(int64_t extent, int lanes) {
  if (extent >= lanes) return lanes;
  int fitting = 1;
  while (fitting <= extent / 2) fitting *= 2;
  return fitting;
}

}  // namespace poolgen::core
