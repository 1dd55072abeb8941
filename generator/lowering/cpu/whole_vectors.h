// LLVM splits a load of seven lanes into three loads and two shuffles, because an eighth lane might
// lie outside the buffer. A kernel's own intermediates can simply be made long enough.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Widens each dense load from an intermediate to a power of two lanes, and pads the intermediate.
Halide::Internal::Stmt load_whole_vectors(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
