// For each bin along one axis, the cells that its samples read, each once and with the sum of its
// weights. A bin of a volume then reads about half as many rows as its samples have taps.
#pragma once

#include "generator/pipelines/roi/taps.h"

namespace poolgen::core {

class CellLists {
 public:
  // Of box number `vars.box`, from ROIAlign's taps.
  CellLists(const RoiLayer &layer, const AxisTaps &taps, int axis, const RoiVars &vars,
            BoxTables &tables);

  int most() const { return most_; }
  Halide::Expr count(const Halide::Expr &bin) const { return counts_(bin, box_); }
  WeightedCell at(const Halide::Expr &bin, const Halide::Expr &place) const;

 private:
  Halide::Var box_;
  int most_;
  Halide::Func counts_{"list_lengths"}, lists_{"cell_lists"};
};

}  // namespace poolgen::core
