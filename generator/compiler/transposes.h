// Halide interleaves vectors two at a time across their whole width, which x86 has no instruction
// for. Transposing 4 x 4 blocks within 128 bits first takes half as many shuffles.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Rewrites each store that interleaves whole blocks of 32-bit lanes, up to 16 x 16.
Halide::Internal::Stmt transpose_in_blocks(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
