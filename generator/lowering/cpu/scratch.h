// Gives every intermediate of a CPU kernel a fixed place, so that the kernel never allocates.
#pragma once

#include <Halide.h>

namespace poolgen::core {

struct PlacedStatement {
  Halide::Internal::Stmt body;
  int64_t scratch_bytes = 0;
  Halide::Expr fits;  // whether the run-time numbers let every intermediate fit its place
};

// Small intermediates stay on the stack, within a budget. The others become offsets into the
// variable `scratch`, which may have any alignment. One whose size depends on run-time numbers gets
// `room` bytes. Throws if a size has no bound at all.
PlacedStatement place_intermediates(const Halide::Internal::Stmt &body, int64_t room);

}  // namespace poolgen::core
