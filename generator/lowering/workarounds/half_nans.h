// Unless it may assume ARMv8.2, Halide rounds to f16 in software, and turns NaN into infinity.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Makes every conversion from f32 to f16 keep NaN.
Halide::Internal::Stmt keep_half_nans(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
