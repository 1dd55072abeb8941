// Gives each reduction that a schedule leaves alone a loop of its own, right where its value is
// used.
//
// Halide would compute such a stage over the whole range that it can prove its consumer to need. If
// that is not a single point, a GPU thread gets an array in slow memory, or no bound at all. So
// before lowering, each of these stages becomes a pure one whose value describes its loop, and
// which Halide inlines. After lowering, the descriptions become loops over registers.
#pragma once

#include <Halide.h>

#include <vector>

namespace poolgen::core {

// Changes the pipeline in place.
void describe_private_loops(const std::vector<Halide::Func> &outputs);

// The body must have no vector arithmetic left. The lanes and the unrolled outputs of a thread
// share one loop wherever their ranges are the same, and with it whatever they all compute in a
// step.
Halide::Internal::Stmt expand_private_loops(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
