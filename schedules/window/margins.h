// Under a pad mode, x has *margins*, and the windows lie over x with its margins as if that were a
// larger input with no padding. Only the code that reads x then knows the mode.
#pragma once

#include <array>

#include "runtime/problem/problem.h"

namespace poolgen::core {

// Of one axis.
struct Margins {
  PadMode mode = PadMode::none;
  int before = 0, after = 0;
  // The slots of x's own extent and of the two margins, or 0 for each that is fixed.
  int input_slot = 0, before_slot = 0, after_slot = 0;
};

// Whether an axis has padding for some value of its `?`s.
bool is_padded(const Problem &problem, int axis);

// Not every pad mode needs them. A constant may change nothing, and most borders only repeat taps
// that their window has anyway. A maximum can leave those out, and a gradient counts them.
bool has_margins(const Problem &problem);

}  // namespace poolgen::core
