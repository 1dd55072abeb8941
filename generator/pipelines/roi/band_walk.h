// The loops in which a task of the CPUs' backward pass finds the boxes' taps on its own cells.
#pragma once

#include "generator/pipelines/roi/rotated_grid.h"
#include "generator/pipelines/roi/taps.h"

namespace poolgen::core {

// One step of those loops.
struct BandTap {
  Halide::Expr box;
  RoiCell bin;
  Halide::Expr row, column;  // The row lies in the band, but the column may miss the panel.
  Halide::Expr weight;
  Halide::Expr index;  // that gives a maximum's gradient to this tap
};

// `task` is the band's rows and the panel's columns, in slice `stages.vars.d`. No box is walked
// unless `is_due`. This defines the tables and the loops of `own`.
BandTap walk_band(const RoiLayer &layer, const Halide::ImageParam &rois, const MapPart &task,
                  const Halide::Expr &is_due, const ScatteredRoiStages &stages, BandSums &own);

}  // namespace poolgen::core
