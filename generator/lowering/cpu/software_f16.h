// Converts between f16 and f32 on a CPU that has no instruction for it. Halide's own way mixes
// 16-bit and 32-bit lanes, which is several times as slow, and it rounds NaN to infinity.
#pragma once

#include <Halide.h>

namespace poolgen::core {

Halide::Internal::Stmt convert_f16_in_software(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
