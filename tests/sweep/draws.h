// The sweep's kernels. Each follows from the seed and its own number alone, so that any part of a
// sweep can be run by itself.
#pragma once

#include <cstdint>

#include "tools/check/harness/harness.h"

namespace poolgen::core {

struct Draw {
  Target target;
  TestKernel kernel;
};

// `open_percent` of the problems have a `?` or strides. Throws ScheduleError if no algorithm serves
// the problem.
Draw draw_kernel(uint64_t seed, int64_t number, int open_percent);

}  // namespace poolgen::core
