// Where an algorithm's pipeline meets its schedule. Each row of schedules/algorithms.h has a
// builder, which defines the pipeline and schedules it.
//
// On a CPU, the iterations of an output's outermost `parallel` loop become the kernel's tasks, and
// an output without one belongs to the first task. If several stages have such a loop, task i runs
// iteration i of each. Whatever is computed outside them is computed again by each call.
#pragma once

#include "generator/pipelines/interface.h"
#include "generator/support/kernel.h"
#include "schedules/algorithms.h"

namespace poolgen::core {

#define POOLGEN_DECLARE_BUILDER(name) \
  void build_##name(const KernelSpec &spec, KernelInterface &kernel);
POOLGEN_ALGORITHMS(POOLGEN_DECLARE_BUILDER)
#undef POOLGEN_DECLARE_BUILDER

// Calls the builder that `spec.schedule` names.
void build_pipeline(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
