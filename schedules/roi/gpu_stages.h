// The stages of the ROI pipelines for GPUs, as their schedules see them.
#pragma once

#include <Halide.h>

#include <vector>

#include "schedules/roi/stages.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// Each element of y reduces its own bin.
struct BinnedRoiStages {
  RoiVars vars;
  Halide::Func checked;  // over box
  struct Table {
    Halide::Func entries;  // over sample, bin and box
    int samples, bins;
  };
  std::vector<Table> tables;             // those of a fixed size
  std::vector<LoopStage> counted_loops;  // those with a few steps, whatever the box
  Halide::Func output, status;
};

// Each element of a level's dx adds up what the boxes give it, in their order. From `sums` inwards,
// `w` and `h` count within a tile of cells.
struct GatheredRoiStages {
  // A sum whose update has a loop over `step`, and in that one over `gate`, of one step or none.
  struct GatedSum {
    Halide::Func total;
    Halide::RVar gate, step;
    Halide::Func test;  // what decides the gate
  };

  RoiVars vars;
  Halide::Var tile_w{"tile_w"}, tile_h{"tile_h"}, image{"image"};
  Halide::Func output;  // over c, w, h, plane and image
  Halide::Func sums;
  Halide::RDom groups;  // of boxes; the update of `sums`
  GatedSum boxes;       // of a group. Its test is over `sample`, a box's place in the group
  Halide::Func checked;
  GatedSum bin_rows, bin_columns;
};

}  // namespace poolgen::core
