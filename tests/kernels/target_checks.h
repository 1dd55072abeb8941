// How far this machine can check each target's kernels, and what stands in for running them.
#pragma once

#include <vector>

#include "tests/support/substitute.h"

namespace poolgen::core {

// These report to the current test. Every kernel must compile; CUDA's must also assemble without
// spills, where there is a toolkit.
void expect_compiles(const std::vector<Problem> &problems, Target target);
void expect_uses_zmm(const Problem &problem);

// A problem, a schedule and perhaps the one run-time size to try, as a user writes them.
struct Scheduled {
  const char *problem;
  const char *schedule;
  const char *size = "";
};

TestKernel kernel_of(const Scheduled &text, Target target);

// Holds each kernel to the reference, or reports a skip if `target` cannot run here.
void expect_verified(Target target, const std::vector<Scheduled> &texts);
void expect_verified_on_gpus(const std::vector<Scheduled> &texts);

}  // namespace poolgen::core
