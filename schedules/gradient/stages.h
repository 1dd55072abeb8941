// The stages of max with indices, unpool and the windows' backward passes, as their schedules see
// them. Left unscheduled, a pipeline computes each element of its output on its own, unless its
// stages here say otherwise.
#pragma once

#include <Halide.h>

#include <array>
#include <vector>

#include "schedules/window/stages.h"

namespace poolgen::core {

// An array with a constant border. If `interior` is defined, `values` is a buffer of whole rows
// that its updates fill with whole vectors; otherwise it is pure.
struct BorderedStage {
  Halide::Func values;
  Halide::RDom margins;   // update 0, if the border reaches past the rows' ends: lane, vector
  Halide::RDom interior;  // the last update: lane, vector
};

// Finds each window's winner, along its rows first. An axis's `total` is undefined if it has a
// single tap at stride 1, and its `step` is undefined if its taps are written out.
struct WinnerSearch {
  BorderedStage taps;
  LoopStage across, down, through;
  Halide::Func rows;  // a pure copy of `across`, if the schedule is to store it
  Halide::Func best;  // a pure copy of the last axis's
};

struct WinnerStages {
  WindowVars vars;
  WindowGeometry geometry;
  WinnerSearch search;
  Halide::Func output;  // y and the indices
};

// Makes one loop of the planes and the images, if WholeBatch gave an output both.
inline void fuse_images(Halide::Func output, const WindowVars &vars) {
  const Halide::Var last = output.args().back();
  if (last.name() != vars.n.name()) output.fuse(vars.n, last, vars.n);
}

// Sums dweight and dbias. Every sum is over a `lane` of a `vector`, which are adjacent channels if
// there are several and otherwise columns of y, then `which` (0 is dweight) and an image's plane.
struct ParameterStages {
  Halide::Var lane{"lane"}, vector{"vector"}, which{"which"};
  AxisStage depth, height, width;  // the windows' sums, over WindowVars
  std::vector<LoopStage> loops;    // outermost first; each is read by the one before
  size_t row_loops = 0;            // how many of the last of them run along one row
  Halide::Func output;             // over c and n
};

// Each window makes a handout, and each element of dx adds up what the handouts give it.
struct GradientStages {
  WindowVars vars;
  WindowGeometry geometry;
  WinnerSearch search;           // if the winners are found again
  BorderedStage handouts;        // over y's coordinates, or if separable dx's but for `w`
  std::vector<LoopStage> loops;  // over the windows at an element, if they are many
  Halide::Func output;           // over `vars`, and then the image if WholeBatch needs that
};

// Each window adds its dy to its winner, in a buffer of whole planes. `totals` and `output` are
// over c, w and n, where w counts a plane's pixels.
struct ScatterStages {
  WindowVars vars;
  WindowGeometry geometry;
  WinnerSearch search;  // if the winners are found again
  Halide::Func moves;   // over y's coordinates: what to add, and at which pixel
  Halide::Func totals;
  Halide::RDom windows;  // the update of `totals`, which must run in order: column, row, slice
  Halide::Func output;
};

// The same in tiles of dx, whose sizes a run works out. Each stage is filled by updates over
// explicit vectors.
struct ScatterTileStages {
  VectorUpdates updates;
  Halide::Func place;                // of each task's tile, and of the windows that reach it
  Halide::Func moves;                // of one row of those windows: what to add, and to which sum
  Halide::Func totals;               // the tile's sums
  Halide::RVar row_loop, turn_loop;  // of the additions, which are update 1 of `totals`
  Halide::Func output;
  Halide::RVar task_loop;
};

// `output` is over WindowVars. Going forward it has an update, and unless it is strided, w counts
// a plane's pixels. Going backward it is pure.
struct UnpoolStages {
  WindowVars vars;
  WindowGeometry geometry;  // see unpool_geometry()
  Halide::Func output;
  Halide::RDom sources;  // that update, which must run in order: column, row, slice
  // If defined, `output` is pure, and `sources` is this stage's update, in one dimension and any
  // order. `w` counts a table's entries, and `c` a plane's tables.
  Halide::Func owners;
  // How many tables there are along `c`, along `n` and, if the output has one, along its last axis.
  std::vector<Halide::Expr> tables;
  Halide::Expr entries;  // of each table
  Halide::Func status;
  Halide::RDom checks;  // the status's update, in any order: channel, column, row, slice, plane
};

}  // namespace poolgen::core
