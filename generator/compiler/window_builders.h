// The builders of the forward window algorithms on CPUs.
#pragma once

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

void build_transposed(const KernelSpec &spec, KernelInterface &kernel);
void build_direct(const KernelSpec &spec, KernelInterface &kernel);
void build_separable(const KernelSpec &spec, KernelInterface &kernel);
void build_strips(const KernelSpec &spec, KernelInterface &kernel);
void build_rows(const KernelSpec &spec, KernelInterface &kernel);
void build_global_channels(const KernelSpec &spec, KernelInterface &kernel);
void build_global_runs(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
