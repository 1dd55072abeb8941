// Picks a problem's kernel from libraries' tables, and says why, or what to generate instead.
#pragma once

#include "poolgen.h"
#include "runtime/problem_text.h"
#include "runtime/text_writer.h"

namespace poolgen::core {

struct WantedKernel {
  const ProblemLine &line;
  const poolgen_library *const *libraries;
  size_t library_count;
  int32_t target;           // a poolgen_target
  const char *kernel_name;  // null for any
  unsigned cpu_isas;        // sets of targets, as in cpu_detect.h
  unsigned allowed_isas;
};

poolgen_status choose_kernel(const WantedKernel &request, const poolgen_kernel *&kernel,
                             TextWriter &explanation, poolgen_message *message);

}  // namespace poolgen::core
