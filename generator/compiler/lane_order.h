// AVX2 takes every second element of two vectors in two steps: a cheap shuffle inside each half,
// and a dear one that swaps the middle quarters. Arithmetic does not mind the order of its lanes.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Where a stored vector is computed from several such shuffles, computes it with its middle
// quarters swapped, and swaps them back once.
Halide::Internal::Stmt defer_quarter_swaps(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
