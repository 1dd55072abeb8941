// The partial results of a bin's reduction, each kept in the cheapest form that gives its answer.
#pragma once

#include <Halide.h>

#include <vector>

#include "schedules/roi_layer.h"

namespace poolgen::core {

// A sum or a maximum, and then its index if the problem has indices.
using Partial = std::vector<Halide::Expr>;

class Partials {
 public:
  Partials(const RoiLayer &layer, bool native_max);

  Partial identity() const;
  // The identity, or else the result of a bin with nothing in it.
  Halide::Tuple start(const Halide::Expr &is_empty) const;

  // From and to a real_type.
  Partial of(const Halide::Expr &real, const Halide::Expr &index) const;
  Halide::Expr real(const Partial &partial) const;

  // `later` comes after `so_far` in scan order. Only a sum has weights.
  Partial combine(const Partial &so_far, const Partial &later, const Halide::Expr &weight) const;
  // For maxima with indices that come in any order.
  static Partial merge(const Partial &left, const Partial &right);

 private:
  enum class Form { sum, real, key, rank };

  DataType type_;  // of the arithmetic
  Form form_;
};

}  // namespace poolgen::core
