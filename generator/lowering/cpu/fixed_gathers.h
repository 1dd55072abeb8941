// A vector at a border reads neighbouring elements in a pattern that is known at compile time, such
// as 0 0 1 2 3 4 5 6. Halide loads those one by one.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// Turns each such load, and each dense load of an odd width, into a shuffle of whole vectors. They
// lie between the first and the last element that the load reads, so they are in bounds if it is.
Halide::Internal::Stmt shuffle_fixed_gathers(const Halide::Internal::Stmt &body, int vector_bytes);

}  // namespace poolgen::core
