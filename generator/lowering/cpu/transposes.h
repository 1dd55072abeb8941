// Halide interleaves vectors two at a time across their whole width, which x86 has no instruction
// for. Transposing square blocks within 128 bits first takes half as many shuffles.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Rewrites each store that interleaves whole blocks, of up to 32 x 32 lanes in all.
Halide::Internal::Stmt transpose_in_blocks(const Halide::Internal::Stmt &body, int vector_bytes);

}  // namespace poolgen::core
