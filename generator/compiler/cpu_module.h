// Lowers a scheduled pipeline to a free-standing CPU kernel: a poolgen_run_tasks and a
// poolgen_count_tasks that need nothing from Halide's runtime.
#pragma once

#include <Halide.h>

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

struct CpuModule {
  Halide::Module module;
  int64_t scratch_bytes;
};

CpuModule lower_for_cpu(const KernelSpec &spec, const KernelInterface &kernel);

}  // namespace poolgen::core
