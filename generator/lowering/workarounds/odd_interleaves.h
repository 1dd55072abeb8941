// On NEON, Halide stores interleaved vectors with st2, st3 or st4, a register at a time. It takes
// an odd number of 64-bit lanes one by one, as scalars, which those instructions do not accept.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Has such vectors shuffled first, and stored plainly.
Halide::Internal::Stmt hide_odd_interleaves(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
