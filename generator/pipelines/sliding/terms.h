// What the sliding pipeline combines, apart from where it lies. A window's forward pass, its
// winners and an average's gradient each describe themselves this way.
#pragma once

#include <Halide.h>

#include <functional>
#include <vector>

#include "generator/pipelines/window/reduction.h"

namespace poolgen::core {

struct SlidingTerms {
  Role input;
  std::vector<Role> outputs;

  Halide::Expr identity;  // the partial result of no taps
  bool is_idempotent;     // a tap may be combined twice; otherwise combining is adding
  std::function<Halide::Expr(const std::vector<Halide::Expr> &)> combine;

  // The partial result of a stored element of the input, which lies at `point`.
  std::function<Halide::Expr(const Halide::Expr &stored, const OutputPoint &point)> lift;
  // The stored element of each output, from a window's combined taps.
  std::function<std::vector<Halide::Expr>(const Halide::Expr &total, const OutputPoint &point)>
      finish;
  Halide::Expr margin{};              // the partial result of an element in a constant margin
  bool reads_input = false;           // whether `finish` wants the point's `stored_x`
  bool prefers_lifted_input = false;  // or would rather have its `lifted_x`
  // The input in some view. If this is not set, the pipeline asks the kernel for it.
  std::function<Halide::ImageParam(const View &)> view_input{};
};

// The terms keep a reference to the Reduction that each of these takes.

// The forward pass of a window.
SlidingTerms forward_terms(const Reduction &reduction);

// A maximum with its index, which counts in row order within a plane or the tensor.
SlidingTerms winner_terms(const Problem &problem, const Reduction &maximum,
                          const KernelInterface &kernel);

// An average's gradient at stride 1, which is itself a sum over windows of dy.
SlidingTerms average_gradient_terms(const Problem &problem, const Reduction &sums);

}  // namespace poolgen::core
