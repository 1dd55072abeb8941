// Runs a CPU kernel. Kernels are serial, so this is where their tasks are shared among threads.
#pragma once

#include "runtime/plan/handles.h"

namespace poolgen::core {

constexpr size_t cache_line_bytes = 64;

// Where a thread's share of the scratch starts.
inline size_t scratch_offset(const poolgen_kernel &kernel, int32_t share) {
  const size_t lines = (kernel.scratch_bytes + cache_line_bytes - 1) / cache_line_bytes;
  return lines * cache_line_bytes * share;
}

poolgen_status run_on_cpu(const poolgen_plan &plan, const poolgen_run_args &args,
                          const poolgen_sizes &sizes, poolgen_message *message);

}  // namespace poolgen::core
