// What the CPU schedule rules know about a target. They never look at the build machine, so a
// manifest gives the same library everywhere.
#pragma once

#include <cstdint>

#include "runtime/target.h"

namespace poolgen::core {

struct Machine {
  int vector_bytes;
  int registers;  // vector registers
  int l1_bytes;   // of the smallest cores that the target commonly runs on
  int l2_bytes;
};

constexpr int cache_line_bytes = 64;

constexpr Machine machine_of(Target target) {
  switch (target) {
    case Target::x86_avx512:
      return {64, 32, 32 << 10, 1 << 20};
    case Target::arm_neon:
      return {16, 32, 32 << 10, 256 << 10};
    default:
      return {32, 16, 32 << 10, 512 << 10};
  }
}

constexpr int64_t ceil_div(int64_t value, int64_t divisor) {
  return (value + divisor - 1) / divisor;
}

constexpr int64_t round_up(int64_t value, int64_t multiple) {
  return ceil_div(value, multiple) * multiple;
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
