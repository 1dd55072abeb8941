// What became of each of a kernel's cases, for `poolgen describe`.
#pragma once

#include <map>
#include <string>

#include "schedules/cases.h"

namespace poolgen::core {

struct LoweredCase : Case {
  LoweredCase(const Case &planned) : Case(planned) {}

  std::map<std::string, int> changes;  // the parameters that were used with another value
  std::string left_out_because;        // empty if the kernel has the case
};

}  // namespace poolgen::core
