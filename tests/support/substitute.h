// Which targets this machine can run, and what stands in for one that it cannot.
#pragma once

#include <optional>
#include <string>

#include "tools/check/harness/harness.h"

namespace poolgen::core {

// Why a target's kernels cannot run here, if they cannot.
std::optional<std::string> reason_not_to_run(Target target);

// Where the CPU lacks AVX-512, that target's schedules are compiled for AVX2 and run so.
// CUDA kernels run on the simulator, unless POOLGEN_TEST_CUDA_CARD is set.
struct Substitute {
  explicit Substitute(Target wanted);

  TestKernel kernel(const Problem &problem) const;
  TestKernel adapted(TestKernel wanted) const;
  std::string verify_command(const TestKernel &kernel, const KernelResult &result = {}) const;

  Target target;
  HarnessOptions options;
};

}  // namespace poolgen::core
