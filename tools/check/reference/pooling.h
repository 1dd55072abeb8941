// Max and average pooling over any list of windows. Sliding windows and RoIPool's bins differ only
// in where their taps lie, so both come here.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tools/check/reference/evaluation.h"

namespace poolgen::core::reference {

struct Tap {
  int64_t position = 0;  // row-major within the channel
  int64_t label = 0;     // its index, without the batch and channel of index_scope=tensor

  // Whether it lies in padding whose mode is `constant`, and so has no position.
  bool is_constant() const { return position < 0; }
};

// The taps that make one element of y.
struct Window {
  std::vector<Tap> taps;  // the valid ones, in scan order
  int64_t divisor = 0;    // of an average; unused if there are no taps
  int level = 0;          // which x
  Slice x;
  int64_t y = 0;
  int64_t channel = 0;
  double constant = 0;  // the padding's value, as x's type holds it

  double value_of(const Tap &tap, const std::vector<double> &values) const {
    return tap.is_constant() ? constant : values[x[tap.position]];
  }
};

// Calls its argument for every element of y.
using Windows = std::function<void(const std::function<void(const Window &)> &)>;

Sum sum_of(const Window &window, const std::vector<double> &x, double zero = 0);

// Each does the problem's pass. The first serves min too, and `empty` is its result for no taps.
void pool_max(Evaluation &call, const Windows &windows, double empty);
void pool_average(Evaluation &call, const Windows &windows);
// The forward pass of any window that is_fused().
void pool_fused(Evaluation &call, const Windows &windows);

// What lp multiplies its sum by.
double lp_factor(const Problem &problem, const Window &window);

// A pyramid's x and dx, by level; one of each for any other problem.
std::vector<const std::vector<double> *> levels_of_x(const Evaluation &call);
std::vector<Sums> levels_of_dx(Evaluation &call);

}  // namespace poolgen::core::reference
