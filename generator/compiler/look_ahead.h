// Prefetches for accesses that the hardware cannot foresee. Halide's own directive fetches a stage's
// whole possible region at once, which for a box is the whole map.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Carries out KernelInterface::look_ahead.
Halide::Internal::Stmt add_look_ahead(const Halide::Internal::Stmt &body,
                                      const KernelInterface &kernel);

}  // namespace poolgen::core
