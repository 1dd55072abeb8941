// AVX2 takes every second or fourth element of a few vectors in two steps: cheap shuffles inside
// each half, and a dear one across the halves. Arithmetic does not mind the order of its lanes.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Where a stored vector is computed from several such shuffles, computes it in the order that the
// cheap steps leave, and takes the dear step once.
Halide::Internal::Stmt defer_lane_swaps(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
