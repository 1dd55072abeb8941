// What the reference's operators share: their operands as doubles, addressing in any layout, sums
// that know their error bound, and the rules for maxima, indices and integer codes.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "tools/check/reference/reference.h"

namespace poolgen::core::reference {

// One call of an operator. Operands are found by role, and by level in a pyramid.
class Evaluation {
 public:
  Evaluation(const Problem &problem, const std::vector<Tensor> &inputs);

  const Problem &problem() const { return problem_; }
  int64_t boxes() const { return boxes_; }
  const std::vector<double> &input(Role role, int level = 0) const;
  ExpectedOutput &output(Role role, int level = 0);
  Expected &result() { return result_; }

 private:
  const Problem &problem_;
  int64_t boxes_;
  std::vector<std::pair<Role, std::vector<double>>> inputs_;
  Expected result_;
};

void evaluate_windows(Evaluation &call);
void evaluate_unpool(Evaluation &call);
void evaluate_roi_align(Evaluation &call);
void evaluate_roi_pool(Evaluation &call);

// One channel of one image or box, within a tensor of any layout.
struct Slice {
  int64_t first = 0;
  int64_t step = 1;

  int64_t operator[](int64_t position) const { return first + position * step; }
};

// `plane` counts over the batch too, and `lane` over the channels that lie side by side.
inline Slice slice_of(const Problem &problem, int64_t positions, int64_t plane, int64_t lane) {
  const int64_t lanes = adjacent_channels(problem);
  return {plane * positions * lanes + lane, lanes};
}

// Extents or coordinates over three axes. Problems of lower rank have trailing extents of 1.
using Point = std::array<int64_t, 3>;

Point input_extents(const Problem &problem);
Point output_extents(const Problem &problem);
Point kernel_extents(const Problem &problem);

inline int64_t volume(const Point &extents) {
  return extents[0] * extents[1] * extents[2];
}

inline int64_t flatten(const Point &at, const Point &extents, IndexOrder order = IndexOrder::row) {
  if (order == IndexOrder::column) return at[0] + extents[0] * (at[1] + extents[1] * at[2]);
  return (at[0] * extents[1] + at[1]) * extents[2] + at[2];
}

Point unflatten(int64_t number, const Point &extents, IndexOrder order = IndexOrder::row);

// The value of the index *none*, all bits set, in the problem's index type.
double no_index(const Op &op);

// Whether a later value takes the place of the maximum so far: first largest, but last NaN.
inline bool displaces(double later, double best) {
  return later > best || std::isnan(later);
}

struct Sum {
  double value = 0;
  double magnitude = 0;  // the same sum over absolute values
  int64_t terms = 0;
  double lost = 0;  // by rounding so far; a long f64 sum would otherwise be worse than a kernel's

  void add(double term) {
    const long double exact = static_cast<long double>(value) + lost + term;
    value = static_cast<double>(exact);
    lost = std::isfinite(value) ? static_cast<double>(exact - value) : 0;
    magnitude += std::abs(term);
    ++terms;
  }
  Sum times(double factor) const { return {value * factor, magnitude * std::abs(factor), terms}; }
  Sum over(double divisor) const { return {value / divisor, magnitude / divisor, terms}; }
};

// How far a sum may be off before it is rounded to a problem's type.
double error_of(const Sum &sum, DataType type);

// Gathers an output whose elements are sums, and bounds their errors.
class Sums {
 public:
  explicit Sums(ExpectedOutput &output);

  void add(int64_t offset, const Sum &sum) {
    if (lost_.empty()) {
      output_.values[offset] += sum.value;
    } else {
      Sum total{output_.values[offset], 0, 0, lost_[offset]};
      total.add(sum.value);
      output_.values[offset] = total.value;
      lost_[offset] = total.lost;
    }
    output_.bounds[offset] += sum.magnitude;
    terms_[offset] = static_cast<uint16_t>(std::min<int64_t>(terms_[offset] + sum.terms, 0xffff));
  }
  void add(int64_t offset, double term) { add(offset, {term, std::abs(term), 1}); }
  void leave_unspecified(int64_t offset) { unspecified_.push_back(offset); }

  enum class Powers { without, with };
  void finish(Powers powers = Powers::without);

 private:
  ExpectedOutput &output_;
  std::vector<uint16_t> terms_;
  std::vector<double> lost_;  // as in Sum, and only for f64
  std::vector<int64_t> unspecified_;
};

// The maximum, or the minimum, of no taps.
double losing_value(const Op &op);

// The output code for `total / divisor`, where `total` is in input codes less their zero point.
double requantise(const Op &op, int64_t total, int64_t divisor);
double nearest_code(const Op &op, double input_steps);

}  // namespace poolgen::core::reference
