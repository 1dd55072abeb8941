// Turns the markers of generator/pipelines/look_ahead.h into prefetches.
#pragma once

#include <Halide.h>

namespace poolgen::core {

Halide::Internal::Stmt lower_look_ahead(const Halide::Internal::Stmt &body);

}  // namespace poolgen::core
