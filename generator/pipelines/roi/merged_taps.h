// Neighbouring samples of a rotated box read mostly the same cells. Merged, the 16 taps of a group
// of two by two samples read 9 cells on a detector's usual boxes. Nothing here branches or
// scatters, so a vector can hold the groups of several bins.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "generator/pipelines/roi/rotated_grid.h"

namespace poolgen::core {

// Gives the values of one entry of a group, which is numbered across and down the current bin.
using GroupTable = std::function<std::vector<Halide::Expr>(
    const Halide::Expr &entry, const Halide::Expr &across, const Halide::Expr &down)>;

// What differs between the passes.
struct Grouping {
  RoiCell steps;  // of the current bin
  std::function<SampleCorners(const RoiCell &step)> corners;
  // What a tap keeps of its cell, and whether a tap that has kept this is wanted.
  std::function<std::vector<Halide::Expr>(const RoiCell &cell)> address;
  std::function<Halide::Expr(const std::vector<Halide::Expr> &address)> is_wanted;
  // Keeps so many entries for each group in a stage.
  std::function<GroupTable(const std::string &name, int entries, const GroupTable &values)> keep;
};

// The samples in a group along an axis. Those of a maximum cannot be merged.
int group_side(const RoiLayer &layer, int axis);
int group_taps(const RoiLayer &layer);

// For each group, a list of the wanted cells on which it has any weight.
class MergedTaps {
 public:
  MergedTaps(const RoiLayer &layer, const RotatedGrid &grid, const Grouping &grouping);

  Halide::Expr count(const Halide::Expr &across, const Halide::Expr &down) const;
  // The address, and then the weight. An average's divisor is part of it.
  std::vector<Halide::Expr> at(const Halide::Expr &place, const Halide::Expr &across,
                               const Halide::Expr &down) const;

 private:
  int taps_in_group_;
  GroupTable taps_, lists_;
};

}  // namespace poolgen::core
