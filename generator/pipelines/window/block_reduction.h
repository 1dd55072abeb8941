// Long reductions in a form that many threads can share, and global pooling in that form.
#pragma once

#include <functional>

#include "generator/pipelines/window/reduction.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// Combines `term(i)` for 0 <= i < count, at the stages' `c` and `n`. Each of `parts`, a power of
// two, takes every so-many-th term, so neighbouring parts read neighbouring memory. A term that
// `has_loops` is evaluated in only one place, since several would need an array of results.
// `typical` is the count, or its stand-in.
Halide::Expr combine_in_parts(const Halide::Expr &count, int typical, int parts, bool has_loops,
                              const std::function<Halide::Expr(const Halide::Expr &)> &term,
                              const Reduction &reduction, BlockReductionStages &stages);

struct GlobalForm {
  MaxForm max;
  int group;  // the consecutive pixels in a term; it divides the plane
  int parts;
  int pieces;        // of a plane, each of which is reduced on its own
  int second_parts;  // of the reduction that combines the pieces
};

// One reduction, or two if there are several pieces. The first one's `n` then counts the pieces of
// all planes.
std::vector<BlockReductionStages> define_global_by_parts(const Problem &problem,
                                                         const GlobalForm &form,
                                                         KernelInterface &kernel);

}  // namespace poolgen::core
