// Halide joins two scalars a and b into the ramp a, a + (b - a), even if they are floating-point.
// That rounds b, and turns an infinity into NaN in both lanes.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Turns each floating-point ramp of two lanes back into its two values.
Halide::Internal::Stmt keep_float_pairs(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
