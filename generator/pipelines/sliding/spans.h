// The sliding pipeline's reduction along the rows. A *span* is the partial result of several
// consecutive taps, and each pass over the line buffer makes spans a few times longer. A window of
// 15 taps takes two passes, and one of 1,000 takes five. Nothing is ever subtracted, so a NaN
// reaches only the windows that hold it.
//
// Where windows are a vector or more apart, most spans would go unused. Each window is then reduced
// by itself to a *run* of one vector, and the runs of all windows are halved together.
#pragma once

#include <Halide.h>

#include <vector>

#include "generator/pipelines/sliding/line.h"

namespace poolgen::core {

class Spans {
 public:
  Spans(const Tiling &tiling, const SlidingTerms &terms, const Halide::Func &line,
        const LineRows &rows, SlidingStages &stages);

  // Which windows the lanes of a vector are.
  struct Lanes {
    Halide::Expr pixel;  // the first one's output column within the tile
    Halide::Expr start;  // and its channel
    Halide::Expr lane;
    int count;
    bool are_pixels;  // otherwise they are adjacent elements
  };

  // The combined taps of some windows in a row of the line buffer. `outer` is as in LineRows.
  Halide::Expr across(const Lanes &lanes, const Halide::Expr &row,
                      const std::vector<Halide::Expr> &outer) const;

  // The elements of the line buffer at those windows' own positions, at stride 1.
  Halide::Expr centres(const Lanes &lanes, const Halide::Expr &row,
                       const std::vector<Halide::Expr> &outer) const;

  // One pass: the offsets, in taps, of the spans and of the single taps that it combines.
  struct Pass {
    std::vector<int> spans, singles;
    int length;  // of the spans that it makes
  };

 private:
  void add_pass(const Pass &pass, const LineRows &rows, SlidingStages &stages);
  void add_runs(const LineRows &rows, SlidingStages &stages);
  void add_open_passes(const LineRows &rows, SlidingStages &stages);
  Halide::Expr vectors_for(const Halide::Expr &length, const LineRows &rows) const;

  const Tiling &tiling_;
  const SlidingTerms &terms_;
  Halide::Func line_, spans_{"spans"};
  Halide::Expr step_;  // from one tap to the next
  Pass last_{{0}, {}, 0};
};

}  // namespace poolgen::core
