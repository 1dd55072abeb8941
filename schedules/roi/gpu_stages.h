// The stages of the ROI pipelines for GPUs, as their schedules see them.
#pragma once

#include <Halide.h>

#include <vector>

#include "schedules/roi/stages.h"

namespace poolgen::core {

// Each element of y reduces its own bin, or adds up the parts of it that several threads have
// summed.
struct BinnedRoiStages {
  RoiVars vars;
  Halide::Func checked;  // over box
  struct Table {
    Halide::Func entries;  // over sample, bin and box
    int samples, bins;
  };
  std::vector<Table> tables;  // those of a fixed size
  Halide::Func parts;         // if bins are split. Its `w` counts the parts in a row of bins
  Halide::Func output, status;
};

// Each element of a level's dx adds up what the boxes give it. From `sums` inwards, `w` and `h`
// count within a tile of cells, which lies in one slice.
//
// A block tests a group of boxes against its tile. It takes the *hits* a batch at a time, and
// tabulates how each of them weighs on the tile's rows and columns.
struct GatheredRoiStages {
  static constexpr int masks_in_group = 128;  // each has the bits of eight boxes
  static constexpr int words_in_group = masks_in_group / 4;

  // `cell` counts the tile's cells along an axis.
  struct AxisTables {
    Halide::Func spans;    // over cell and hit: the bins that may read the cell
    Halide::Func weights;  // over bin, cell and hit, if they are tabulated. An update fills a span
  };

  RoiVars vars;
  Halide::Var tile_w{"tile_w"}, tile_h{"tile_h"}, image{"image"};
  Halide::Var place{"place"}, hit{"hit"}, cell{"cell"};
  Halide::Func output;  // over c, w, h, d, plane and image
  Halide::Func sums;
  Halide::RVar batch, group;  // the update of `sums`

  // For each group, over `place`.
  Halide::Func masks;
  Halide::Func hits_before;  // each word of four masks

  // For each batch.
  Halide::Func hits;         // over hit: a box's number and geometry
  PerAxis<AxisTables> axes;  // for upright boxes
};

}  // namespace poolgen::core
