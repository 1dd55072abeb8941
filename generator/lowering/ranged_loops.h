// Gives loops the bounds that a pipeline asked for with in_range
// (generator/pipelines/ranged_loop.h).
#pragma once

#include <Halide.h>

namespace poolgen::core {

// A marker that cannot become its loop's bounds becomes a plain comparison.
Halide::Internal::Stmt narrow_ranged_loops(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
