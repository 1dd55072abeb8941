// Halide merges nested conditions into one. It then reads an operand in the inner condition even
// where the outer one, a guard on the index, fails.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Nests such conditions again, with the reads inside.
Halide::Internal::Stmt guard_reads(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
