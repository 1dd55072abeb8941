// Builds each of a problem's cases, and lowers them to one free-standing CPU kernel: a
// poolgen_run_tasks and a poolgen_count_tasks that need nothing from Halide's runtime.
#pragma once

#include <Halide.h>

#include "generator/lowering/lowered_case.h"
#include "generator/support/kernel.h"

namespace poolgen::core {

struct CpuModule {
  Halide::Module module;
  std::vector<LoweredCase> cases;
  int64_t scratch_bytes = 0;
  bool streams = false;  // see streaming_stores.h
};

// Without `may_stream`, a schedule's `stream` is ignored.
CpuModule lower_for_cpu(const KernelSpec &spec, bool may_stream = true);

}  // namespace poolgen::core
