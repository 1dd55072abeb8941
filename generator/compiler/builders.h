// Where an algorithm's pipeline meets its schedule.
#pragma once

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Defines the pipeline that `spec.schedule` names, and schedules it.
//
// On a CPU, the iterations of an output's outermost `parallel` loop become the kernel's tasks, and
// an output without one belongs to the first task. If several stages have such a loop, task i runs
// iteration i of each. Whatever is computed outside them is computed again by each call.
void build_pipeline(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
