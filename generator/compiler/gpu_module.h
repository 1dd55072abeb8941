// Lowers a pipeline with a GPU schedule to device code and a list of launches. No host code is
// left: the runtime's launchers do that part.
#pragma once

#include <Halide.h>

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

struct GpuModule {
  CompiledKernel compiled;
  Halide::Internal::Stmt statement;  // the launches' loop nests, to read
};

// Each outermost loop over blocks becomes a launch. Its threads lie along one axis, their number is
// constant, and so is the size of its shared memory. One of its block loops may have an extent that
// is linear in the number of boxes. Only a status other than POOLGEN_OK is stored.
GpuModule lower_for_gpu(const KernelSpec &spec, const KernelInterface &kernel);

}  // namespace poolgen::core
