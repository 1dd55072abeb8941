// Picks a problem's kernel from libraries' tables, and says why, or what to generate instead.
#pragma once

#include "poolgen.h"
#include "runtime/problem/extents.h"
#include "runtime/text/text_writer.h"

namespace poolgen::core {

struct WantedKernel {
  const Problem &problem;
  const poolgen_library *const *libraries;
  size_t library_count;
  int32_t target;           // a poolgen_target
  const char *kernel_name;  // null for any
  int64_t least_match;      // a poolgen_match
  unsigned cpu_isas;        // sets of targets, as in cpu_detect.h
  unsigned allowed_isas;
};

// A kernel that serves the problem.
struct KernelFit {
  const poolgen_kernel *kernel = nullptr;
  Problem compiled;
  ExtentValues extents{};
  poolgen_match match = POOLGEN_MATCH_EXACT;
};

poolgen_status choose_kernel(const WantedKernel &request, KernelFit &fit, TextWriter &explanation,
                             poolgen_message *message);

}  // namespace poolgen::core
