// Tables of the cells that each bin reads along one axis, and their weights. They make ROIAlign and
// RoIPool look alike: a bin takes a range of steps, and a step is a sample's two cells or one cell.
#pragma once

#include <Halide.h>

#include <vector>

#include "generator/pipelines/roi/geometry.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

// Of a count, or 1 if that is 0.
Halide::Expr reciprocal(const Halide::Type &real, const Halide::Expr &count);

// Checks each box once, in a stage of `tables`.
RoiBox tabulate_box(const RoiLayer &layer, const Halide::ImageParam &rois, const RoiVars &vars,
                    BoxTables &tables);

// A table over bin, sample and box, filled for the samples that `grid` visits. If they are too
// many to keep, each is worked out where it is used.
Halide::Func tabulate_samples(
    const RoiLayer &layer, const SampleGrid &grid, int axis, const RoiVars &vars,
    const std::function<Halide::Tuple(const std::array<Corner, 2> &)> &entry, BoxTables &tables);

// The weights of a sample's two cells, as in WeightedCell. They hold if either corner is inside.
std::array<Halide::Expr, 2> tap_weights(const RoiLayer &layer, const SampleGrid &grid,
                                        const std::array<Corner, 2> &corners);

// The corners with those weights, so that both are inside or neither is.
std::array<Corner, 2> as_taps(const RoiLayer &layer, const SampleGrid &grid,
                              const std::array<Corner, 2> &corners);

struct WeightedCell {
  Halide::Expr cell;
  Halide::Expr weight;  // a real_type; an average's divisor is part of it
};

class AxisTaps {
 public:
  // `box` is box number `vars.box`.
  AxisTaps(const RoiLayer &layer, const RoiBox &box, int axis, const RoiVars &vars,
           BoxTables &tables);

  int step_limit() const { return layer_.most_steps(axis_); }
  int taps_per_step() const { return samples_.defined() ? 2 : 1; }

  // The steps of a bin are [begin, end), which may be empty.
  Halide::Expr begin(const Halide::Expr &bin, const Halide::Expr &box) const;
  Halide::Expr end(const Halide::Expr &bin, const Halide::Expr &box) const;
  std::vector<WeightedCell> taps(const Halide::Expr &bin, const Halide::Expr &step,
                                 const Halide::Expr &box) const;

  // From the first to the last cell that a bin reads.
  CellRange cells(const Halide::Expr &bin, const Halide::Expr &box) const;
  // The cells that box number `vars.box` reads in any bin, tabulated.
  CellRange reach(BoxTables &tables) const;

 private:
  void define_pooled(const RoiBox &box);
  void define_sampled(const RoiBox &box, BoxTables &tables);

  RoiLayer layer_;
  int axis_;
  RoiVars vars_;
  Halide::Func samples_;  // two cells and their weights
  Halide::Func spans_;    // a bin's steps, and then its cells
};

}  // namespace poolgen::core
