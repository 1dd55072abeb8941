#include "runtime/problem/problem.h"

#include "runtime/embedded/window_sizes.h"

namespace poolgen::core {

static_assert(POOLGEN_FLOOR == static_cast<int>(Rounding::floor) &&
              POOLGEN_CEIL == static_cast<int>(Rounding::ceil) &&
              POOLGEN_SAME_NONE == static_cast<int>(Same::none) &&
              POOLGEN_SAME_UPPER == static_cast<int>(Same::upper));

int64_t output_extent(const Problem &problem, int axis) {
  const Op &op = problem.op;
  if (op.output[axis] != 0) return op.output[axis];
  const WindowAxis &window = op.window[axis];
  const int as_data = op.pad_mode == PadMode::none ? 0 : window.pad_after;
  return poolgen_window_count(window.pad_before + problem.shape.spatial[axis] + as_data,
                              window.pad_after - as_data, window.span(), window.stride,
                              static_cast<int>(op.rounding));
}

}  // namespace poolgen::core
