// One kernel before and after compilation.
#pragma once

#include <string>

#include "generator/support/compiled_kernel.h"
#include "generator/support/system.h"
#include "runtime/problem/problem.h"
#include "runtime/target.h"
#include "schedules/schedule.h"

namespace poolgen::core {

struct KernelSpec {
  Problem problem;
  Target target = Target::x86_avx2;
  Schedule schedule;
  std::string symbol;  // a C identifier
  System system = System::gnu_linux;
};

}  // namespace poolgen::core
