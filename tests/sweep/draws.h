// The sweep's kernels. Each follows from the seed and its own number alone, so that any part of a
// sweep can be run by itself.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/check/harness/harness.h"
#include "tools/check/reference/random_problems.h"

namespace poolgen::core {

struct DrawSettings {
  uint64_t seed = 1;
  std::optional<Target> target;  // of every draw
  std::optional<Family> family;  // of every draw
  int open_percent = 10;         // of the problems, which have a `?` or strides
  int large_percent = 10;        // of the other problems for GPUs, which have an operand of 2 GiB
};

struct Draw {
  Target target;
  TestKernel kernel;
  bool is_large = false;  // too much so for the reference
};

// Throws ScheduleError if no algorithm serves the problem.
Draw draw_kernel(const DrawSettings &settings, int64_t number);

}  // namespace poolgen::core
