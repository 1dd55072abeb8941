#include "runtime/problem.h"

namespace poolgen::core {
namespace {

int64_t floor_divide(int64_t a, int64_t b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

}  // namespace

int64_t output_extent(const Problem &problem, int axis) {
  const Op &op = problem.op;
  if (op.output[axis] != 0) return op.output[axis];

  const WindowAxis &window = op.window[axis];
  const int64_t input_end = window.pad_before + problem.shape.spatial[axis];
  const int64_t travel = input_end + window.pad_after - window.span();
  if (op.rounding == Rounding::floor) return floor_divide(travel, window.stride) + 1;

  const int64_t extent = 1 - floor_divide(-travel, window.stride);
  const bool last_starts_past_input = (extent - 1) * window.stride >= input_end;
  return op.rounding == Rounding::ceil && last_starts_past_input ? extent - 1 : extent;
}

}  // namespace poolgen::core
