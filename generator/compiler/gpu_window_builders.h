// The builders of the forward window algorithms on GPUs.
#pragma once

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

void build_gpu_empty(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_direct(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_separable(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_global(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
