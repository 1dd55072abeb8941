// How far this machine can check each target's kernels, and what stands in for running them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/harness/harness.h"

namespace poolgen::core {

// Why a target's kernels cannot run here, if they cannot.
std::optional<std::string> reason_not_to_run(Target target);

// These report to the current test. Every kernel must compile; CUDA's must also assemble without
// spills, where there is a toolkit.
void expect_compiles(const std::vector<Problem> &problems, Target target);
void expect_uses_zmm(const Problem &problem);

// Where the CPU lacks AVX-512, that target's schedules are compiled for AVX2 and run so.
struct Substitute {
  explicit Substitute(Target wanted);

  TestKernel kernel(const Problem &problem) const;
  std::string verify_command(const TestKernel &kernel) const;

  Target target;
  HarnessOptions options;
};

// A problem and a schedule, as a user writes them.
struct Scheduled {
  const char *problem;
  const char *schedule;
};

TestKernel kernel_of(const Scheduled &text, Target target);

// Holds each kernel to the reference, or reports a skip if `target` cannot run here.
void expect_verified(Target target, const std::vector<Scheduled> &texts);

}  // namespace poolgen::core
