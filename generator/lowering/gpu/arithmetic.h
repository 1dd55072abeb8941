// Avoids what a GPU is slow at, or lacks: division, and f64 where only a scale needs it.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Every result stays the same to the bit.
Halide::Internal::Stmt cheapen_arithmetic(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
