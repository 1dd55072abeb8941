// A generated library that is run through a plan under the emulator, for dynamic and strided
// kernels. Its description takes the place of a Layer: the number of boxes, the number of strides,
// the strides, and then the problem's line.
#include "plan_job.h"

extern "C" const poolgen_library *compared_library();

namespace poolgen::peers {

extern "C" Job *make_job(const int64_t *description, void *const *operands, int64_t /*threads*/,
                         Outcome *outcome) {
  const int64_t boxes = description[0];
  const int64_t stride_count = description[1];
  const int64_t *strides = description + 2;
  const auto *line = reinterpret_cast<const char *>(strides + stride_count);
  return guarded(outcome, [&] {
    return new PlanJob(compared_library(), line, boxes, stride_count > 0 ? strides : nullptr,
                       operands, 1);
  });
}

}  // namespace poolgen::peers
