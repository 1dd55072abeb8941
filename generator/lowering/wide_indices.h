// An operand that grows with the boxes may outgrow 32-bit indices. Halide's own 64-bit indices hide
// the constant distances between accesses, so it works with 32 bits and they are widened
// afterwards.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Computes in 64 bits every index into an operand whose size is known only at run time.
Halide::Internal::Stmt widen_indices(const Halide::Internal::Stmt &body,
                                     const KernelInterface &kernel);

}  // namespace poolgen::core
