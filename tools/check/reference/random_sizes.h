// The sizes at which `verify` tries a kernel that has many.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/check/reference/sizes.h"

namespace poolgen::core {

struct SizeBudget {
  double share = 1;          // of the usual number of sizes, and of the work on them
  bool allows_vast = false;  // strides of over 2^32 elements, for memory that can have holes
};

// Such a kernel picks among several cases by its extents and strides. These reach each case and the
// edges between them: the least size, every width around a vector's, long rows and windows, empty
// batches, and gaps on any axes. A fixed, dense problem gives itself.
std::vector<SizedProblem> sizes_to_verify(const Problem &problem, uint64_t seed,
                                          const SizeBudget &budget);

}  // namespace poolgen::core
