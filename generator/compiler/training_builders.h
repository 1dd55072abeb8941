// The builders of max with indices, unpool and the windows' backward passes on CPUs.
#pragma once

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

void build_winners(const KernelSpec &spec, KernelInterface &kernel);
void build_scatter(const KernelSpec &spec, KernelInterface &kernel);
void build_gather(const KernelSpec &spec, KernelInterface &kernel);
void build_unpool(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
