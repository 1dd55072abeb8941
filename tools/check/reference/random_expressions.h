// Seeded random text for `pre` and `post`.
#pragma once

#include <string>

#include "tools/check/reference/random.h"

namespace poolgen::core {

// It has `subject`, which is x or y, and may have `other` too. `rank` counts the spatial axes.
std::string random_expression(Random &random, const std::string &subject, const std::string &other,
                              int rank);

}  // namespace poolgen::core
