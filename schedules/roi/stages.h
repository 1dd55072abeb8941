// The stages of the ROI pipelines for CPUs, as their schedules see them.
#pragma once

#include <Halide.h>

#include <vector>

#include "schedules/roi/layer.h"

namespace poolgen::core {

// The coordinates of y, innermost first, and those of the tables.
struct RoiVars {
  Halide::Var c{"c"}, w{"w"}, h{"h"}, d{"d"}, plane{"plane"}, box{"box"};
  Halide::Var turn{"turn"}, sample{"sample"}, bin{"bin"};

  std::vector<Halide::Var> all() const { return {c, w, h, d, plane, box}; }
  std::vector<Halide::Var> in_turn() const { return {c, w, h, d, plane, box, turn}; }
  const Halide::Var &along(int axis) const {
    return axis == roi_slices ? d : axis == roi_rows ? h : w;
  }
};

// Halide cannot always see that a loop which was fused with others is at one slice, and then lays
// out a task's buffers for all of them. It does see that of a split's outer loop. This splits the
// slices by 1, and returns the inner loop.
inline Halide::Var pin_slice(Halide::Func output, const RoiVars &vars) {
  Halide::Var unit("unit");
  output.split(vars.d, vars.d, unit, 1, Halide::TailStrategy::RoundUp);
  return unit;
}

// What is worked out once for each box.
struct BoxTables {
  std::vector<Halide::Func> per_box;
  std::vector<Halide::Func> per_bin;  // with `bin` innermost
};

// y and any indices. Its update computes each box in one round of one turn, in the one step of
// `is_due`.
struct PooledStage {
  Halide::Func func;
  Halide::Func turn_of_box;
  Halide::RVar is_due, round, turn;
  int turns = 1;  // at most
  int rounds = 1;
};

// One way to fill the `rows` below, as one of its updates.
struct StripStages {
  Halide::Func fetches;     // prefetches; over plane, h
  Halide::Func down_strip;  // one piece of a strip; over c, plane, h, d, the piece and the strip
  Halide::Func in_slab;     // in a thick volume, what each step of that stage's update adds to it
  Halide::RDom placing;     // element, piece, strip, and one step if this is the way
};

// A turn's copy of its map, if the form packs. Each level has one update.
struct PackedStages {
  struct Copy {
    Halide::Func loaded;   // over c, plane; `c` counts cells
    Halide::RDom copying;  // cell, strip, row, slice, and one step if the copy is made
  };

  Halide::Func map;  // over plane, w; `w` counts the cells of all rows
  int cells = 0;
  std::vector<Copy> copies;
};

// Reduces each bin's rows across the box's width, a strip of columns at a time, and then each bin's
// columns. Before `along_row`, `c` counts the elements of a row, across cells.
struct SeparableRoiStages {
  RoiVars vars;
  BoxTables tables;
  PackedStages packed;
  StripStages direct, from_packed;
  Halide::Func rows;  // the strips side by side; over c, plane, h
  Halide::Func along_row;
  PooledStage output;
};

// Ranks each bin's samples one after another.
struct SampledRoiStages {
  RoiVars vars;
  BoxTables tables;
  PackedStages packed;
  Halide::Func best;
  PooledStage output;
};

// Reduces each bin of a rotated box in chunks of a few samples down and across.
struct RotatedRoiStages {
  RoiVars vars;
  BoxTables tables;
  PackedStages packed;
  // One chunk's taps in each of a row of bins, with `w` innermost. Their updates, and those of
  // `of_chunk`, loop over taps and then over groups of samples across and down.
  std::vector<Halide::Func> per_chunk;
  Halide::Func fetches;  // prefetches; over plane, h
  Halide::Func of_chunk;
  Halide::Func total;  // If a bin may have several chunks, its update runs over them.
  // The totals as y has them, where a row may hold all of a box's bins.
  Halide::Func in_order;
  int row_length = 1;
  PooledStage output;
};

// Counts the terms that the boxes give each cell of a task. Here `c` is a column's place among
// `lanes`, and `w` counts such groups.
struct CrowdingStages {
  static constexpr int lanes = 16;

  Halide::Func footprints;  // over box
  Halide::Func terms;       // over c, w, h
  Halide::RVar box_in_image;
  Halide::Func most;  // over c
  Halide::Func is_crowded;
};

// Adds each box's gradient to a band of rows in one slice of one level, in the boxes' order.
struct BandSums {
  BoxTables tables;
  Halide::Func is_in_band;
  Halide::Func gradient;  // dy and any indices, widened
  Halide::Func sums;      // over c, w, h, plane, and the task
  // In a volume, how a bin or a sample weighs on the task's slice. With rotated boxes, where one
  // sample of each of a row of bins lies, with `bin` innermost. Both change with the loop `placed`.
  Halide::Func on_slice, turned;
  Halide::RVar placed;
  // Loops of the first update of `sums`, innermost first. The last three take one step or none.
  Halide::RVar column_tap, bin_row_in_band, box_in_band, box_in_image;
};

// A crowded task skips the boxes of `plain`, whose second update then copies `compensated`.
struct ScatteredRoiStages {
  int level = 0;
  int panel_columns = 0;  // 0 if a band spans the map
  RoiVars vars;
  Halide::Var band{"band"}, panel{"panel"}, image{"image"};
  CrowdingStages crowding;
  BandSums plain, compensated;
  Halide::RVar if_crowded;
  Halide::Func output;  // over c, w, h, d, plane, image

  // Some coordinates, and then those that tell tasks apart.
  std::vector<Halide::Expr> in_task(std::vector<Halide::Expr> at) const {
    at.insert(at.end(), {band, panel, vars.d, image});
    return at;
  }
};

}  // namespace poolgen::core
