// Builds each of a problem's cases, and lowers them to one free-standing CPU kernel: a
// poolgen_run_tasks and a poolgen_count_tasks that need nothing from Halide's runtime.
#pragma once

#include <Halide.h>

#include "generator/kernel.h"

namespace poolgen::core {

struct CpuModule {
  Halide::Module module;
  int64_t scratch_bytes;
};

CpuModule lower_for_cpu(const KernelSpec &spec);

}  // namespace poolgen::core
