// The sine and cosine of a box's angle. They are worked out in integers, since a kernel has no
// libm, some GPUs have no f64, and every target must place a sample in the same cell.
#pragma once

#include <Halide.h>

#include "runtime/problem/problem.h"

namespace poolgen::core {

// The true values, rounded to multiples of 2^-24, as f32.
struct Direction {
  Halide::Expr cosine, sine;
};

// `angle` is any f32. If it is not finite, the result is some pair of numbers from -1 to 1.
Direction direction_of(const Halide::Expr &angle, const RoiOptions &roi);

}  // namespace poolgen::core
