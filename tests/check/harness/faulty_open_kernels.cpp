// Hand-written kernels with run-time extents and strides, each wrong only at some sizes.
#include "tests/check/harness/faulty_open_kernels.h"

#include <cmath>
#include <utility>

#include "runtime/problem/extents.h"
#include "tests/check/harness/one_task_library.h"

namespace poolgen::core {
namespace {

constexpr const char *problem = "max shape=?x?x? kernel=2 strided=true";
constexpr size_t fault_count = static_cast<size_t>(OpenFault::rewrites_a_gap) + 1;

float maximum(float a, float b) {
  return std::isnan(a) || a > b ? a : b;
}

void pool_row(OpenFault fault, const float *x, volatile float *y, const int64_t *extents,
              bool has_next_row) {
  const int64_t inputs = extents[axis_slot(0, AxisField::input)];
  const int64_t outputs = extents[axis_slot(0, AxisField::output)];
  for (int64_t i = 0; i < outputs; ++i) y[i] = maximum(x[2 * i], x[2 * i + 1]);
  if (fault == OpenFault::wrong_at_one_width && outputs == 41) y[40] = -99;
  if (fault == OpenFault::wrong_in_long_rows && outputs > 4096) y[4096] = -99;
  if (!has_next_row) return;
  if (fault == OpenFault::uses_a_gap && extents[stride_slot(0, 1)] > inputs) {
    y[0] = maximum(y[0], x[inputs]);
  }
  if (extents[stride_slot(1, 1)] == outputs) return;
  if (fault == OpenFault::writes_a_gap && extents[stride_slot(1, 1)] < 1024) y[outputs] = 0;
  if (fault == OpenFault::rewrites_a_gap) y[outputs] = y[outputs];
}

template <OpenFault fault>
int32_t run_tasks(void *const *operands, void * /*scratch*/, const int64_t *extents, int32_t begin,
                  int32_t /*end*/) {
  if (begin > 0) return POOLGEN_OK;
  const auto *x = static_cast<const float *>(operands[0]);
  auto *y = static_cast<float *>(operands[1]);
  const int64_t image_stride = fault == OpenFault::wraps_a_vast_stride
                                   ? static_cast<int32_t>(extents[stride_slot(0, 0)])
                                   : extents[stride_slot(0, 0)];
  const int64_t row_stride =
      extents[fault == OpenFault::ignores_the_row_stride ? axis_slot(0, AxisField::input)
                                                         : stride_slot(0, 1)];
  for (int64_t image = 0; image < extents[batch_slot]; ++image) {
    for (int64_t row = 0; row < extents[channels_slot]; ++row) {
      pool_row(fault, x + image * image_stride + row * row_stride,
               y + image * extents[stride_slot(1, 0)] + row * extents[stride_slot(1, 1)], extents,
               row + 1 < extents[channels_slot]);
    }
  }
  return POOLGEN_OK;
}

template <size_t... faults>
std::vector<HandWritten> every_kernel(std::index_sequence<faults...> /*all*/) {
  return {{problem, run_tasks<static_cast<OpenFault>(faults)>}...};
}

}  // namespace

extern "C" const poolgen_library *open_library() {
  static const OneTaskLibrary library(every_kernel(std::make_index_sequence<fault_count>()));
  return library.table();
}

}  // namespace poolgen::core
