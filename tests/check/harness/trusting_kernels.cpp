// Hand-written kernels that are right on ordinary data, and each wrong on one kind of hard data.
#include "tests/check/harness/trusting_kernels.h"

#include <algorithm>
#include <cmath>

#include "tests/check/harness/one_task_library.h"

namespace poolgen::core {
namespace {

constexpr const char *roi_problem = "roi_pool shape=1x1x8x8 output=1";
constexpr int64_t side = 8;
constexpr const char *unpool_problem = "unpool shape=1x1x200 kernel=2";
constexpr int64_t indices = 200;
constexpr const char *sum_problem = "avg shape=1x1x100000 kernel=global";
constexpr int terms = 100'000;

bool is_good_edge(Trust trust, float edge) {
  if (std::isnan(edge)) return trust == Trust::that_edges_are_not_nan;
  if (std::isinf(edge)) return trust == Trust::that_edges_are_finite;
  if (std::abs(edge) >= 1e30F) return trust == Trust::that_edges_are_below_1e30;
  return std::abs(edge) <= 0x1p24F;
}

float pool_box(Trust trust, const volatile float *x, const float *edges) {
  const auto cell = [&](int i) { return std::llround(std::fmax(std::fmin(edges[i], 1e9), -1e9)); };
  const auto last = [&](int i) {
    return trust == Trust::that_boxes_are_upright ? cell(i + 2) : std::max(cell(i), cell(i + 2));
  };
  const int64_t reach = trust == Trust::that_boxes_are_small ? INT32_MAX : side;
  float best = 0;
  bool is_first = true;
  for (int64_t h = std::max<int64_t>(cell(1), -reach); h <= std::min<int64_t>(last(1), reach);
       ++h) {
    const int64_t end = std::min<int64_t>(last(0), reach);
    for (volatile int64_t w = std::max<int64_t>(cell(0), -reach); w <= end; w = w + 1) {
      if (h < 0 || h >= side || w < 0 || w >= side) continue;
      const float value = x[h * side + w];
      if (is_first || value > best || std::isnan(value)) best = value;
      is_first = false;
    }
  }
  return best;
}

template <Trust trust>
int32_t roi_pool(void *const *operands, void * /*scratch*/, const int64_t *extents, int32_t begin,
                 int32_t /*end*/) {
  const auto *x = static_cast<const float *>(operands[0]);
  int32_t status = POOLGEN_OK;
  for (int64_t box = 0; box < extents[0] && begin == 0; ++box) {
    const float *row = static_cast<const float *>(operands[1]) + 5 * box;
    const bool has_image = row[0] == 0 || (trust == Trust::the_image_number && row[0] == 1);
    const bool is_good = has_image && std::all_of(row + 1, row + 5, [](float edge) {
                           return is_good_edge(trust, edge);
                         });
    if (!is_good) status = POOLGEN_BAD_BOX;
    static_cast<float *>(operands[2])[box] =
        is_good ? pool_box(trust, x + std::llround(row[0]) * side * side, row + 1) : 0;
  }
  return status;
}

template <Trust trust>
int32_t unpool(void *const *operands, void * /*scratch*/, const int64_t * /*extents*/,
               int32_t begin, int32_t /*end*/) {
  if (begin > 0) return POOLGEN_OK;
  auto *y = static_cast<float *>(operands[2]);
  std::fill_n(y, 2 * indices, 0);
  int32_t status = POOLGEN_OK;
  for (int64_t i = 0; i < indices; ++i) {
    int64_t index = static_cast<const int64_t *>(operands[1])[i];
    if (trust == Trust::the_low_bits_of_indices) index = static_cast<int32_t>(index);
    if (index == -1) continue;
    if (trust == Trust::that_indices_are_in_range || (index >= 0 && index < 2 * indices)) {
      y[index] = static_cast<const float *>(operands[0])[i];
    } else {
      status = POOLGEN_BAD_INDEX;
    }
  }
  return status;
}

int32_t sum_one_by_one(void *const *operands, void * /*scratch*/, const int64_t * /*extents*/,
                       int32_t /*begin*/, int32_t /*end*/) {
  float sum = 0;
  for (int i = 0; i < terms; ++i) sum += static_cast<const float *>(operands[0])[i];
  *static_cast<float *>(operands[1]) = sum / terms;
  return POOLGEN_OK;
}

}  // namespace

extern "C" const poolgen_library *trusting_library() {
  static const OneTaskLibrary library({{roi_problem, roi_pool<Trust::no_box>},
                                       {roi_problem, roi_pool<Trust::the_image_number>},
                                       {roi_problem, roi_pool<Trust::that_edges_are_not_nan>},
                                       {roi_problem, roi_pool<Trust::that_edges_are_finite>},
                                       {roi_problem, roi_pool<Trust::that_edges_are_below_1e30>},
                                       {roi_problem, roi_pool<Trust::that_boxes_are_upright>},
                                       {roi_problem, roi_pool<Trust::that_boxes_are_small>},
                                       {unpool_problem, unpool<Trust::no_index>},
                                       {unpool_problem, unpool<Trust::that_indices_are_in_range>},
                                       {unpool_problem, unpool<Trust::the_low_bits_of_indices>},
                                       {sum_problem, sum_one_by_one}});
  return library.table();
}

}  // namespace poolgen::core
