// Plans averages that no kernel was compiled for, and runs them on DLPack tensors. The arguments
// list the windows that have kernels of their own.
#include <poolgen_dlpack.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <poolgen.hpp>
#include <random>

#include "any.h"

namespace {

struct Layer {
  int64_t height, width, kernel, stride, pad;
  bool rounds_up;

  std::string line(bool is_open) const {
    const std::string shape = std::to_string(height) + "x" + std::to_string(width);
    return "avg shape=" + (is_open ? "?x2x?x?" : "1x2x" + shape) +
           " kernel=" + std::to_string(kernel) + " stride=" + std::to_string(stride) +
           " pad=" + std::to_string(pad) + (rounds_up ? " rounding=ceil" : "");
  }

  float average(const float *plane, int64_t row, int64_t column) const {
    double sum = 0;
    int taps = 0;
    for (int64_t i = row * stride - pad; i < std::min(row * stride - pad + kernel, height + pad);
         ++i) {
      for (int64_t j = column * stride - pad;
           j < std::min(column * stride - pad + kernel, width + pad); ++j) {
        ++taps;
        if (i >= 0 && i < height && j >= 0 && j < width) sum += plane[i * width + j];
      }
    }
    return static_cast<float>(sum / taps);
  }
};

poolgen_tensor tensor_of(std::vector<float> &values, std::vector<int64_t> &shape) {
  const DLTensor tensor{values.data(), {kDLCPU, 0}, 4, {kDLFloat, 32, 1}, shape.data(), nullptr, 0};
  return poolgen_from_dlpack(&tensor);
}

bool is_right(const Layer &layer, bool is_open, poolgen_match match, const poolgen::Pool &pool) {
  const poolgen::Plan plan(layer.line(is_open), {any_library()});
  std::vector<int64_t> extents;
  if (is_open) extents = {1, layer.height, layer.width};
  std::vector<int64_t> x_shape{1, 2, layer.height, layer.width};
  std::vector<int64_t> y_shape = plan.problem().operand_for("y", extents).shape;
  std::vector<float> x(2 * layer.height * layer.width);
  std::vector<float> y(2 * y_shape[2] * y_shape[3]);
  for (size_t i = 0; i < x.size(); ++i) x[i] = static_cast<float>(i * 7 % 31);

  poolgen::RunOptions options = poolgen::RunOptions().pool(pool).extents(extents);
  std::vector<char> scratch(plan.scratch_for(options));
  plan.run_tensors({tensor_of(x, x_shape), tensor_of(y, y_shape)}, options.scratch(scratch));
  for (int64_t i = 0; i < static_cast<int64_t>(y.size()); ++i) {
    const int64_t row = i / y_shape[3];
    const float *plane = &x[row / y_shape[2] * layer.height * layer.width];
    if (!(std::abs(y[i] - layer.average(plane, row % y_shape[2], i % y_shape[3])) < 1e-4))
      return false;
  }
  return plan.match() == match;
}

}  // namespace

int main(int count, char **windows) {
  std::mt19937 random(1);
  const auto below = [&](int64_t limit) { return static_cast<int64_t>(random() % limit); };
  const poolgen::Pool pool(2);
  for (int trial = 0; trial < 1500; ++trial) {
    const int64_t kernel = 1 + trial % 15;
    const Layer layer{kernel + below(20), kernel + below(40),       kernel,
                      1 + below(4),       below(2) * below(kernel), below(2) == 0};
    const bool is_open = below(2) == 0;
    const bool is_listed = std::count(windows + 1, windows + count, std::to_string(kernel)) > 0;
    if (is_right(layer, is_open, is_listed ? POOLGEN_MATCH_FIXED_WINDOW : POOLGEN_MATCH_GENERIC,
                 pool))
      continue;
    std::fprintf(stderr, "wrong: %s, as %s\n", layer.line(false).c_str(),
                 layer.line(is_open).c_str());
    return 1;
  }
}
