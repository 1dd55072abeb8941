// Halide interleaves vectors two at a time across their whole width, which x86 has no instruction
// for. Transposing 4 x 4 blocks within 128 bits first takes half as many shuffles.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Rewrites each store that interleaves 4 or 8 vectors of 4 or 8 lanes of 32 bits.
Halide::Internal::Stmt transpose_in_blocks(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
