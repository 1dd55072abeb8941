// The pipelines that give dx for max, avg, lp and subsample, for every rank, layout and type.
#pragma once

#include "generator/pipelines/gradient/winner.h"
#include "generator/pipelines/interface.h"
#include "generator/pipelines/window/reduction.h"
#include "schedules/gradient/stages.h"

namespace poolgen::core {

// The choices that change a gather's stages, and not only their schedule.
struct GradientForm {
  WinnerForm winners;
  int row_lanes = 0;  // buffers the handouts' rows; see define_bordered()
  // For avg and subsample, whose taps all get the same share: first sums the handouts down y's
  // columns, and lets those sums stand for them.
  bool columns_first = false;
  // The same, but first spreads each row of handouts along x's width. That pays where y has far
  // fewer rows than x, and spreading takes a load for each lane.
  bool rows_first = false;
  // Writes out no window at an element. Each copy of a search for winners is slow to compile.
  bool loops_over_windows = false;
  bool repeats_last_handout = false;  // past the windows' end, for tiles that overhang it
  bool whole_strides = false;         // serves only such inputs; see has_open_phase()
};

// Serves every operator. Each element of dx adds up its windows' shares, in a fixed order.
GradientStages define_gather(const Problem &problem, const GradientForm &form,
                             KernelInterface &kernel);

// Serves a max with a single winner, at a cost that does not grow with the windows' overlap.
ScatterStages define_scatter(const Problem &problem, const WinnerForm &form,
                             KernelInterface &kernel);

// A window that may have a tap at some element, along one axis.
struct Cover {
  Halide::Expr window;  // within window_overhang() of y
  Halide::Expr number;  // of the tap
  Halide::Expr is_tap;
};
// Candidate `which` of the coverage(axis) at `position`, which `is_vector` if it varies within one.
Cover cover_of(const AxisGeometry &axis, const Halide::Expr &position, const Halide::Expr &which,
               bool is_vector);

// Whether element `position` of x is a tap of `window`, along one axis.
Halide::Expr is_tap_of(const AxisGeometry &axis, const Halide::Expr &position,
                       const Halide::Expr &window);

// Plain sums in the problem's real_type, whatever its operator.
Reduction summation(Problem problem, KernelInterface &kernel);

}  // namespace poolgen::core
