// The sizes for which a CPU kernel of a training operator is scheduled. See cases.h.
#pragma once

#include <vector>

#include "runtime/problem/problem.h"
#include "runtime/target.h"

namespace poolgen::core {

// One open image at ever smaller sizes, the likeliest first. The last resort takes the rest.
std::vector<Problem> training_sizes(const Problem &image, Target target);

}  // namespace poolgen::core
