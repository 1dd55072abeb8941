// The rows of the hand-written libraries in faulty_kernels.cpp.
#pragma once

namespace poolgen::core {

enum class Fault {
  none,
  drops_nan,
  starts_from_zero,
  skips_an_output,
  gives_a_status,
  reads_past_x,
  reads_before_x,
  writes_past_y,
  writes_before_y,
  writes_x,
  overruns_scratch,
  trusts_scratch,
  needs_alignment,
  uses_much_stack,
  depends_on_the_split,
  hangs,
  exits,
};

}  // namespace poolgen::core
