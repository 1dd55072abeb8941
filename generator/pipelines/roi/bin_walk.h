// The steps that one element of y takes through its bin: RoIPool's cells, or ROIAlign's samples.
#pragma once

#include <optional>
#include <vector>

#include "generator/pipelines/roi/rotated_grid.h"
#include "schedules/roi/gpu_stages.h"

namespace poolgen::core {

class BinWalk {
 public:
  // `box` is box number `stages.vars.box`. This adds to the stages' tables.
  BinWalk(const RoiLayer &layer, const RoiBox &box, RoiCell bin, BinnedRoiStages &stages);

  // Along an axis. `outer` has the steps that have been reached along those before it.
  CellRange steps(int axis, const RoiCell &outer) const;
  // Whether a maximum along an axis must start at 0, for want of any step or for samples skipped.
  Halide::Expr starts_at_zero(int axis, const RoiCell &outer) const;

  // Of ROIAlign's sample. An average's divisor is part of their weights, as from as_taps().
  SampleCorners corners(const RoiCell &step, const RoiCell &extents) const;

 private:
  void tabulate_axis(int axis, BinnedRoiStages &stages);
  void tabulate_rotated(BinnedRoiStages &stages);
  std::vector<Halide::Expr> entry_of(const SampleGrid &grid, std::array<Corner, 2> corners) const;
  std::vector<Halide::Expr> rotated_entry(const RoiCell &bin, const RoiCell &step) const;

  RoiLayer layer_;
  RoiBox box_;
  RoiCell bin_;
  RoiVars vars_;
  std::optional<RotatedGrid> rotated_;
  PerAxis<Halide::Func> spans_, samples_;  // of upright boxes
  Halide::Func rotated_samples_;           // if they are few enough for a table
};

}  // namespace poolgen::core
