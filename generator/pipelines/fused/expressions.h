// A problem's `pre` and `post` as Halide expressions, with the operands that they name.
#pragma once

#include <Halide.h>

#include <vector>

#include "generator/pipelines/interface.h"
#include "generator/pipelines/window/point.h"

namespace poolgen::core {

// widen(), in a form that the problem's expressions can test for NaN.
Halide::Expr widen_for(const Op &op, const Halide::Expr &stored, DataType type);

class FusedExpressions {
 public:
  FusedExpressions(const Problem &problem, KernelInterface &kernel);

  // The real value of the stored element of x at `point`, after `pre`.
  Halide::Expr prepared(const Halide::Expr &stored, const OutputPoint &point) const;

  // The stored element of y, from the real result of its window. `x` is the prepared element at
  // the same point, if `post` reads it.
  Halide::Expr result(const Halide::Expr &y, const Halide::Expr &x, const OutputPoint &point) const;

  // The same from the code that the plain problem gives, where `post` only clamps it.
  Halide::Expr clamped_code(const Halide::Expr &code, const OutputPoint &point) const;

 private:
  struct Arguments {
    const Expression &expression;
    Halide::Expr x, y;
    const OutputPoint &point;
  };

  Halide::Expr value_of(int place, const Arguments &arguments) const;
  Halide::Expr test_of(int place, const Arguments &arguments) const;
  Halide::Expr code_of(int place, const Arguments &arguments, Halide::Expr &has_nan) const;
  Halide::Expr parameter_at(int number, const OutputPoint &point) const;
  Halide::Expr stored(const Halide::Expr &real) const;

  Op op_;
  Halide::Type real_;
  Halide::Expr adjacent_channels_, planes_per_image_;
  Halide::Expr image_;  // if the pipeline is for a single one
  std::vector<Halide::ImageParam> parameters_;
  std::vector<View> views_;
};

}  // namespace poolgen::core
