// Where a box's bins and samples lie, as plain expressions that every ROI pipeline shares. The f32
// steps are exactly those of docs/operators.md. No value in `rois` can make a cell leave the map.
#pragma once

#include <Halide.h>

#include <array>

#include "generator/pipelines/roi/angles.h"
#include "generator/pipelines/roi/operands.h"

namespace poolgen::core {

// A checked box. A bad one is a point at the origin of image 0, and has no samples and no cells.
struct RoiBox {
  Halide::Expr is_good, image, level;
  // Scaled to the level's cells. A rotated box's edges are measured from its centre, along its own
  // axes. Its offset and its least size have already been applied.
  RoiCell low, high;
  RoiCell centre;  // only a rotated box has these two
  Direction direction;

  // To keep it in a Func.
  Halide::Tuple to_tuple(const RoiLayer &layer) const;
  static RoiBox from_tuple(const RoiLayer &layer, const Halide::Tuple &values);
};

RoiBox read_box(const RoiLayer &layer, const Halide::ImageParam &rois, const Halide::Expr &number);

// A quicker test than read_box, which some bad boxes pass too.
Halide::Expr may_be_in_image(const Halide::ImageParam &rois, const Halide::Expr &number,
                             const Halide::Expr &image);

// Reports POOLGEN_BAD_BOX if any box is bad. The result's one update runs over the boxes.
Halide::Func report_bad_boxes(const RoiLayer &layer, const Halide::ImageParam &rois,
                              KernelInterface &kernel);

// ROIAlign's samples along one of a box's axes.
struct SampleGrid {
  Halide::Expr start, bin_size;  // f32
  Halide::Expr count;            // of a bin's samples; a constant if they are fixed
  Halide::Expr extent;           // of the map
  // If the box is upright, all of a bin's samples that touch the map lie among this many from
  // first_visited() on. It is at most RoiLayer::most_samples, and `count` itself if samples are
  // fixed, even for a bad box.
  Halide::Expr visited;
};

SampleGrid sample_grid(const RoiLayer &layer, const RoiBox &box, int axis);
Halide::Expr first_visited(const RoiLayer &layer, const SampleGrid &grid, int axis,
                           const Halide::Expr &bin);
Halide::Expr sample_position(const SampleGrid &grid, const Halide::Expr &bin,
                             const Halide::Expr &sample);

// One of the two cells that a sample interpolates along an axis. One that is not inside reads as 0,
// even if its cell holds NaN: the cell is then merely the nearest that is safe to read.
struct Corner {
  Halide::Expr cell, weight, is_inside;  // the weight is f32
};

std::array<Corner, 2> corners_at(const RoiLayer &layer, const SampleGrid &grid,
                                 const Halide::Expr &position);

// A sample's corners along each axis.
using SampleCorners = PerAxis<std::array<Corner, 2>>;

// A sample's row-major number in its bin, where their counts are fixed.
Halide::Expr sample_number(const RoiLayer &layer, const RoiCell &sample);

// The cells [begin, end) of one of RoIPool's bins along an axis. A bad box's are empty.
struct CellRange {
  Halide::Expr begin, end;
};

// A stretch along one of a box's axes, to find the samples that may lie in it. It must be wide
// enough to allow for their rounding.
class Stretch {
 public:
  // The ends are positions, like a sample's, in either order.
  Stretch(const SampleGrid &grid, int bins, const Halide::Expr &one_end,
          const Halide::Expr &other_end);

  CellRange bins() const;
  CellRange samples_of(const Halide::Expr &bin) const;

 private:
  int bins_;
  Halide::Expr count_;
  Halide::Expr low_, high_;  // in bins from the box's start
};

// That whose samples may read some cells, or one, if the box is upright.
Stretch stretch_around(const SampleGrid &grid, int bins, const CellRange &cells);
Stretch stretch_around(const SampleGrid &grid, int bins, const Halide::Expr &cell);

CellRange pooled_cells(const RoiLayer &layer, const RoiBox &box, int axis, const Halide::Expr &bin);

// The cells to which a box gives any weight along an axis, or a few more, and the most taps that it
// has on one of them, as an f32. A rotated box's taps are counted along its own axis. An average
// has one tap on a slice for each bin.
struct Footprint {
  CellRange cells;
  Halide::Expr taps;
};

Footprint footprint_of(const RoiLayer &layer, const RoiBox &box, int axis);

// A quick test for either operator, which is false only if the box reads none of `cells`.
Halide::Expr may_reach(const RoiLayer &layer, const RoiBox &box, int axis, const CellRange &cells);

}  // namespace poolgen::core
