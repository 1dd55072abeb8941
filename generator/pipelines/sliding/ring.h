// The sliding pipeline's reduction down the columns. The *ring* holds the last few rows of x, each
// already reduced along its length, and it keeps its contents from one row of y to the next.
#pragma once

#include <Halide.h>

#include "generator/pipelines/sliding/spans.h"

namespace poolgen::core {

class Ring {
 public:
  // Defines the line buffer and the spans too, which hold partial results of `type`.
  Ring(const Tiling &tiling, const SlidingTerms &terms, Halide::Type type, KernelInterface &kernel,
       SlidingStages &stages);

  // The combined taps of the windows at a vector of a tile's row. `outer` is the row in its step,
  // the step, and the task.
  Halide::Expr down(const Halide::Expr &start, const Halide::Expr &lane,
                    const std::vector<Halide::Expr> &outer) const;
  // The partial results at those windows' own positions, if keeps_centres().
  Halide::Expr centres(const Halide::Expr &start, const Halide::Expr &lane,
                       const std::vector<Halide::Expr> &outer) const;

 private:
  // Rows are counted from the first tap of a band's first window.
  Halide::Expr first_tap(const std::vector<Halide::Expr> &outer) const;
  Halide::Expr slot_of(const Halide::Expr &row) const;
  Halide::FuncRef element(const Halide::Expr &slot, const Halide::Expr &start,
                          const Halide::Expr &lane, int lanes,
                          const std::vector<Halide::Expr> &outer) const;
  Halide::Expr each_vector(Loops &loops, const Halide::Expr &condition) const;

  void add_filling(Halide::Type type, KernelInterface &kernel);
  void add_scans();
  void add_running_sums();

  const Tiling &tiling_;
  const SlidingTerms &terms_;
  SlidingStages &stages_;
  AxisNumbers height_;
  bool keeps_centres_;  // in a second half of the buffer, slot for slot
  std::vector<Halide::Var> vars_{Halide::Var("row"), Halide::Var("step"), Halide::Var("task")};
  std::vector<Halide::Expr> here_;
  Halide::Func ring_{"ring"}, sums_;
};

// Whether `post` takes x from the buffers, so that a costly `pre` is not worked out a second time.
bool keeps_centres(const Tiling &tiling, const SlidingTerms &terms);

// Which windows the vector at `start` of a tile's row holds, or of pixel `pixel` if it has
// channels.
Spans::Lanes lanes_of_row(const Tiling &tiling, const Halide::Expr &start, const Halide::Expr &lane,
                          int count);

}  // namespace poolgen::core
