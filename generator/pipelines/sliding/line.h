// The sliding pipeline's first stage. It copies a few rows of a tile into the *line buffer*, as
// partial results and with padded ends, so that no later stage needs to know about borders. It
// reduces the slices on the way, and the rows too if they go first.
#pragma once

#include <Halide.h>

#include "generator/pipelines/sliding/terms.h"
#include "generator/pipelines/sliding/tiling.h"

namespace poolgen::core {

// The rows that the line buffer holds at one time.
struct LineRows {
  // The coordinates that tell one filling from another, of which the last is the task.
  std::vector<Halide::Var> outer;
  Halide::Expr first, count;  // rows of y if they go first, and otherwise of x
};

// A stretch of adjacent elements of an operand, one vector at a time: a tile's part of a row, or
// else of one pixel.
struct Run {
  // Sets the ranges of "vector" and "pixel", for the columns from `begin` to `end` of `width`.
  Run(const Tiling &tiling, const TaskPlace &place, Loops &loops, const Halide::Expr &begin,
      const Halide::Expr &end, const Halide::Expr &width);

  // The same for `count` pixels that may lie anywhere in their row, as those of a margin do. Their
  // elements are taken one by one, unless a tile has whole vectors of each pixel.
  Run(const Tiling &tiling, const TaskPlace &place, Loops &loops, const Halide::Expr &count,
      const std::function<Halide::Expr(const Halide::Expr &pixel)> &column_of);

  // The coordinates in sliding_view() of this vector in a row.
  std::vector<Halide::Expr> coordinates(const OutputPoint &point) const;

  Halide::Expr channel, column;  // of each lane
  Halide::Expr start;            // of the vector, counted from `begin` as the buffers do
  Halide::Expr is_new;           // false for the lanes that the vector before this one had

 private:
  const Tiling &tiling_;
  Halide::Expr element_;
};

// How the pipeline sees an operand of these channels, columns, rows, slices and planes.
View sliding_view(View view, const SlidingForm &form);

// Over an index and then `rows.outer`. Its elements have `type`.
Halide::Func define_line(const Tiling &tiling, const SlidingTerms &terms, Halide::Type type,
                         const LineRows &rows, KernelInterface &kernel, SlidingStages &stages);

// The coordinates of element `index` of a buffer.
std::vector<Halide::Expr> at_index(const Halide::Expr &index,
                                   const std::vector<Halide::Expr> &outer);

}  // namespace poolgen::core
