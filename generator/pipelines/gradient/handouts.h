// What a window's backward pass hands to its taps, apart from where they lie: max, avg, lp and
// subsample. A *handout* is the few values that a window works out once for all its taps.
#pragma once

#include <Halide.h>

#include <vector>

#include "generator/pipelines/gradient/index_code.h"
#include "generator/pipelines/gradient/winner.h"

namespace poolgen::core {

class Handouts {
 public:
  Handouts(const Problem &problem, const WinnerForm &form, const WindowVars &vars,
           KernelInterface &kernel, WinnerSearch &search);

  // Over y's coordinates. The first value is the scaled dy. For a max with a single winner, the
  // second is its decoded index, less that of the window's first tap.
  const Halide::Func &values() const { return values_; }

  // A handout that gives nothing. Its undefined values may be anything.
  std::vector<Halide::Expr> nothing() const;

  // What the element of dx at `vars` gets as tap `number` of a window.
  Halide::Expr share(const std::vector<Halide::Expr> &handout, const Spatial &number) const;

 private:
  Halide::Expr lp_share(const Halide::Expr &scaled, const Halide::Expr &root) const;

  Op op_;
  IndexCode code_;
  Ranking ranking_;
  Halide::Expr x_;  // at the same element, if a share depends on it
  Halide::Func values_{"handouts"};
};

}  // namespace poolgen::core
