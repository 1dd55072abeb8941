// Boils a problem down to the plain data that run_sizes.h and run_views.h work from.
#pragma once

#include "runtime/embedded/run_views.h"
#include "runtime/problem/problem.h"

namespace poolgen::core {

// For runs of `problem` on the kernel of `compiled`, which serves it.
poolgen_rules rules_of(const Problem &problem, const Problem &compiled);

}  // namespace poolgen::core
