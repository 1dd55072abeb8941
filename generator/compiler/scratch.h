// Gives every intermediate of a CPU kernel a fixed place, so that the kernel never allocates.
#pragma once

#include <Halide.h>

namespace poolgen::core {

struct PlacedStatement {
  Halide::Internal::Stmt body;
  int64_t scratch_bytes = 0;
};

// Small intermediates stay on the stack, within a budget. The others become offsets into the
// variable `scratch`, which may have any alignment. Throws if a size has no constant bound.
PlacedStatement place_intermediates(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
