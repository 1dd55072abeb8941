// Neighbouring samples of an average read mostly the same cells. Merged, the 16 taps of two by two
// samples read 9 cells on a detector's usual boxes. Nothing here branches or scatters, so a vector
// can hold the taps of several bins.
#pragma once

#include <vector>

#include "generator/pipelines/roi/values.h"

namespace poolgen::core {

// Four taps for each sample. The first tap on a cell has the weights of all of them. The others
// have 0 and are not `is_inside`, and so are those outside the map, whose cells are not safe to
// read.
std::vector<MapCorner> merged_taps(const RoiLayer &layer,
                                   const std::vector<SampleCorners> &samples);

// Which of up to 16 taps are to be read.
struct TapList {
  Halide::Expr count;
  Halide::Expr numbers;  // a u64, with four bits for each

  static TapList of(const std::vector<Halide::Expr> &is_read);
  Halide::Expr operator[](const Halide::Expr &place) const;
};

}  // namespace poolgen::core
