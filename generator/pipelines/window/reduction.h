// What a windowed operator does with its taps, apart from where they lie: max, min, avg, lp and
// subsample, in every type. Combining is associative and commutative, so an algorithm may group the
// taps as it likes and share partial results between windows.
#pragma once

#include <Halide.h>

#include <functional>
#include <vector>

#include "generator/pipelines/fused/expressions.h"
#include "generator/pipelines/interface.h"
#include "generator/pipelines/window/point.h"
#include "runtime/target.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// How a floating-point maximum or minimum keeps NaN.
enum class MaxForm {
  keys,     // compares integer keys: dear to enter and leave, cheapest in between
  checked,  // x86's instruction, which drops NaN, and a test for it
  masked,   // the same, where the test can mask the last instruction
  native,   // the instruction alone, where it keeps NaN or NaN is ignored
};

// `prefer_keys` is the schedule's wish; some types and targets leave no choice.
MaxForm max_form(const Op &op, Target target, bool prefer_keys);

// A stage's partial result at given coordinates.
using Partials = std::function<Halide::Expr(const std::vector<Halide::Expr> &)>;

// The terms from `begin` up to `end`.
struct TermRange {
  Halide::Expr begin, end;
};

class Reduction {
 public:
  Reduction(const Problem &problem, MaxForm form, KernelInterface &kernel);

  // The partial result of each element of x, by its coordinates in `view`. Every forward pipeline
  // reads x through this, and writes y through finish().
  Partials taps(const WindowGeometry &geometry) const;  // by channel, column, row, slice and plane
  // The same with the first two as one, which does not count the margins of a row.
  Partials row_taps(const WindowGeometry &geometry) const;
  // For an x without margins. The view may have the first two of those as one, or the three in
  // the middle, or the first four.
  Partials taps(const View &view) const;
  // x itself. One view always gives one buffer, so that its reads can be shared.
  Halide::ImageParam stored(const View &view) const;
  // Where some coordinates in such a view lie, in x or in y.
  OutputPoint point_at(const std::vector<Halide::Expr> &at, bool is_output = false) const;

  // The partial result of one stored element, of one in a constant margin, and of none.
  Halide::Expr lift(const Halide::Expr &stored, const OutputPoint &point) const;
  Halide::Expr margin() const;
  Halide::Expr identity() const;

  Halide::Expr combine(const std::vector<Halide::Expr> &partials) const;

  // Combines `term(i)` for 0 <= i < count in a loop, as a new stage over `vars`. Long sums are
  // blocked to bound their error; the stages that this takes go to `stages`, outermost first.
  Halide::Expr combine_in_loop(const std::vector<Halide::Var> &vars, int count,
                               const std::function<Halide::Expr(const Halide::Expr &)> &term,
                               std::vector<LoopStage> &stages) const;

  // The same for a count that may be known only at run time, where it is expected to be `typical`.
  // `used` may give a result fewer terms, unless it varies within a vector.
  Halide::Expr combine_in_loop(const std::vector<Halide::Var> &vars, const Halide::Expr &count,
                               int64_t typical,
                               const std::function<Halide::Expr(const Halide::Expr &)> &term,
                               std::vector<LoopStage> &stages, const TermRange &used = {}) const;

  // Whether a tap may be combined more than once.
  bool is_idempotent() const { return problem_.op.has(Trait::selects); }

  // The stored element of y, from its window's combined taps.
  Halide::Expr finish(const Halide::Expr &total, const OutputPoint &point) const;
  // Whether finish() gains from a point's `lifted_x`.
  bool prefers_lifted_x() const;
  bool post_reads_x() const { return uses(problem_.op.post, Operation::x); }

 private:
  using Term = std::function<Halide::Expr(const Halide::Expr &)>;

  bool needs_blocks() const { return identity().type().is_float() && !is_idempotent(); }
  Halide::Expr accumulate(const std::vector<Halide::Var> &vars, const LoopStage &loop,
                          const Halide::Expr &addend) const;
  Halide::Expr combine_in_levels(const std::vector<Halide::Var> &vars, const Halide::Expr &count,
                                 const TermRange &used, int level, const Term &term,
                                 std::vector<LoopStage> &stages) const;
  bool is_reversed() const { return problem_.op.has(Trait::takes_least); }
  Partials taps_in(const View &view, const WindowGeometry &geometry) const;
  Halide::Expr lift_pooled(const Halide::Expr &value) const;
  Halide::Expr unlifted(const Halide::Expr &partial) const;
  Halide::Expr code_steps(const Halide::Expr &total, const OutputPoint &point) const;
  Halide::Expr real_result(const Halide::Expr &total, const OutputPoint &point) const;
  Halide::Expr finish_quantised(const Halide::Expr &total, const OutputPoint &point) const;

  Problem problem_;
  WindowGeometry geometry_;
  DataType type_;  // of the taps, which is not x's after `pre`
  MaxForm form_;
  KernelInterface &kernel_;
  Halide::ImageParam weight_, bias_;
  FusedExpressions fused_;
  mutable std::vector<std::pair<View, Halide::ImageParam>> views_of_x_;
};

// The divisor of avg and lp at an output, and its reciprocal as a real_type. An empty window's
// is 1.
Halide::Expr divisor_at(const Problem &problem, const OutputPoint &point);
Halide::Expr reciprocal_divisor_at(const Problem &problem, const OutputPoint &point);

// What lp multiplies its sum by.
Halide::Expr lp_factor_at(const Problem &problem, const OutputPoint &point);

}  // namespace poolgen::core
