// How ROIAlign's samples weigh on one given cell, along one axis. A backward pass asks this where
// it starts from the cell and not from the samples.
#pragma once

#include <vector>

#include "generator/pipelines/roi/geometry.h"
#include "generator/pipelines/roi/running_sum.h"

namespace poolgen::core {

// That of one sample, or of a whole bin.
struct Touch {
  Halide::Expr weight;
  Halide::Expr is_read;
  Halide::Expr has_zero_weight;  // among those that `weight` adds up

  // As one integer, which is 0 if the cell is not read. No weight is negative, so the sign is free
  // for the flag.
  Halide::Expr packed() const;

  // A zero weight turns an infinite gradient into NaN, which the sum of the weights would hide.
  Halide::Expr times(const Halide::Expr &gradient) const;
};

// Of the sample at a position on the map.
Touch touch_at(const RoiLayer &layer, const SampleGrid &grid, const Halide::Expr &cell,
               const Halide::Expr &position);

// Of all of a bin's samples, if the box is upright. They are added up in a stage over `at`, which
// must hold every variable that the other arguments use.
Touch touch_of_bin(const RoiLayer &layer, const SampleGrid &grid, int axis,
                   const Halide::Expr &cell, const Halide::Expr &bin,
                   const std::vector<Halide::Expr> &at);

}  // namespace poolgen::core
