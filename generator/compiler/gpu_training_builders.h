// The builders of max with indices, unpool and the windows' backward passes on GPUs.
#pragma once

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

void build_gpu_winners(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_gather(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_plane_gather(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_shared_gather(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_unpool(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_fetch(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
