// Reads the boxes of the ROI operators: which are bad, and on which image and level the rest lie.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tools/check/reference/evaluation.h"

namespace poolgen::core::reference {

// In cells of its level's map, with the axes in the shape's order.
struct Box {
  int64_t image = 0;
  int level = 0;
  Point map{};
  std::array<float, 3> low{}, high{};

  // A rotated box has these in place of its corners.
  std::array<float, 2> centre{}, sides{};
  float cosine = 1, sine = 0;
};

Point map_extents(const Problem &problem, int level);

// Gives nothing for a bad box, and sets the call's status.
std::optional<Box> read_box(Evaluation &call, int64_t number);

// Calls visit(bin, the channel's slice of x, the offset in y) for each output of one box.
template <typename Visit>
void for_each_output(const Problem &problem, int64_t number, const Box &box, Visit visit) {
  const int64_t planes = planes_per_image(problem);
  const int64_t lanes = adjacent_channels(problem);
  const int64_t bins = volume(output_extents(problem));
  int64_t y = number * problem.shape.channels * bins;
  for (int64_t plane = box.image * planes; plane < (box.image + 1) * planes; ++plane) {
    for (int64_t bin = 0; bin < bins; ++bin) {
      for (int64_t lane = 0; lane < lanes; ++lane) {
        visit(bin, slice_of(problem, volume(box.map), plane, lane), y++);
      }
    }
  }
}

}  // namespace poolgen::core::reference
