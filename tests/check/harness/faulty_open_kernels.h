// The rows of the hand-written library in faulty_open_kernels.cpp.
#pragma once

namespace poolgen::core {

enum class OpenFault {
  none,
  wrong_at_one_width,
  wrong_in_long_rows,
  ignores_the_row_stride,
  wraps_a_vast_stride,
  uses_a_gap,
  writes_a_gap,
  rewrites_a_gap,
};

}  // namespace poolgen::core
