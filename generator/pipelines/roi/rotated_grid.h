// Where a rotated box's samples lie, and which of them may read a part of the map. `v` runs down
// the box from its centre, and `u` across it.
#pragma once

#include "generator/pipelines/roi/geometry.h"

namespace poolgen::core {

// A rectangle of cells.
struct MapPart {
  CellRange rows, columns;
};

class RotatedGrid {
 public:
  RotatedGrid(const RoiLayer &layer, const RoiBox &box);
  RotatedGrid(const RoiLayer &layer, PerAxis<SampleGrid> grids, RoiCell centre,
              Direction direction);

  // Along the box's own axis, though its `extent` is that of the map's.
  const SampleGrid &along(int axis) const { return grids_[axis]; }
  MapPart whole_map() const;

  RoiCell position(const RoiCell &bin, const RoiCell &sample) const;
  SampleCorners corners(const RoiCell &bin, const RoiCell &sample) const;

  // The shadow that a part casts on one of the box's axes.
  Stretch shadow(const MapPart &part, int axis) const;

  // Where a row of samples may cross a part. A chord's length times that of the shadow on `v` is at
  // most twice the part's area, with its margins. That bounds a giant box's time for each column of
  // bins.
  Stretch chord(const MapPart &part, const Halide::Expr &bin_row,
                const Halide::Expr &sample_row) const;
  // No chord has more of one bin's samples.
  Halide::Expr most_on_chord(const MapPart &part) const;
  // Where so many steps start, to include all of a bin's samples on a chord.
  Halide::Expr first_on_chord(const MapPart &part, const RoiCell &bin,
                              const Halide::Expr &sample_row, const Halide::Expr &steps) const;

 private:
  // A part's middle, from the box's centre, and how far from there a sample can read it.
  struct Target {
    RoiCell middle, reach;
  };
  Target target(const MapPart &part) const;
  Halide::Expr follows_columns(const Target &target) const;
  Halide::Expr half_chord(const Target &target) const;

  RoiLayer layer_;
  PerAxis<SampleGrid> grids_;
  RoiCell centre_;
  Direction direction_;
};

}  // namespace poolgen::core
