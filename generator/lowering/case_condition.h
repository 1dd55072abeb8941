// When one of a kernel's cases may run; see schedules/cases.h.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Whether the run-time numbers are those that the case fixed, and meet its pipeline's requirements.
Halide::Expr case_applies(const KernelInterface &kernel);

}  // namespace poolgen::core
