// Builds each of a problem's cases, and lowers them to device code and a list of launches. No host
// code is left: the runtime's launchers do that part.
#pragma once

#include <Halide.h>

#include "generator/lowering/lowered_case.h"
#include "generator/support/kernel.h"

namespace poolgen::core {

struct GpuModule {
  CompiledKernel compiled;
  Halide::Internal::Stmt statement;  // the launches' loop nests, to read
  std::vector<LoweredCase> cases{};
};

// Each outermost loop over blocks becomes a launch. Its threads lie along one axis, their number is
// constant, and so is the size of its shared memory. Its blocks may depend on the run-time numbers,
// and for a fixed problem must be linear in the number of boxes. Only a status other than
// POOLGEN_OK is stored.
GpuModule lower_for_gpu(const KernelSpec &spec);

}  // namespace poolgen::core
