// One kernel before and after compilation.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/problem.h"
#include "runtime/target.h"
#include "schedules/schedule.h"

namespace poolgen::core {

struct KernelSpec {
  Problem problem;
  Target target = Target::x86_avx2;
  Schedule schedule;
  std::string symbol;  // a C identifier
};

struct CompiledKernel {
  // Position-independent ELF. It defines SYMBOL, a poolgen_run_tasks, and SYMBOL_tasks, a
  // poolgen_count_tasks.
  std::string object;
  int64_t scratch_bytes = 0;
};

}  // namespace poolgen::core
