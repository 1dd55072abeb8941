// The partial results of a bin's reduction, each kept in the cheapest form that gives its answer.
#pragma once

#include <Halide.h>

#include <vector>

#include "schedules/roi/layer.h"

namespace poolgen::core {

// A RunningSum; or a maximum, and then its index if the problem has indices.
using Partial = std::vector<Halide::Expr>;

struct BinTerm {
  Partial value;
  Halide::Expr weight;  // only a sum has one
};

class RoiPartials {
 public:
  RoiPartials(const RoiLayer &layer, bool native_max);

  // The same, for sums of a length that the layer does not show.
  RoiPartials with_compensation(bool compensates) const;

  Partial identity() const;
  // The identity, or else the result of a bin with nothing in it.
  Halide::Tuple start(const Halide::Expr &is_empty) const;

  // As much of a finished partial result as is still needed.
  Partial settled(Partial partial) const;

  // From and to a real_type.
  Partial of(const Halide::Expr &real, const Halide::Expr &index) const;
  Halide::Expr real(const Partial &partial) const;

  // One or two `terms`, which follow `so_far` in scan order.
  Partial combine(Partial so_far, const std::vector<BinTerm> &terms) const;
  // What one or two terms add to a sum.
  static Halide::Expr weighted_sum(const std::vector<BinTerm> &terms);
  // For maxima with indices that come in any order.
  static Partial merge(const Partial &left, const Partial &right);

 private:
  enum class Form { sum, real, key, rank };

  DataType type_;  // of the arithmetic
  Form form_;
  bool compensates_;
};

}  // namespace poolgen::core
