// Reads the boxes of the ROI operators: which are bad, and on which image and level the rest lie.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tools/check/reference/evaluation.h"

namespace poolgen::core::reference {

// In cells of its level's map. Axis 0 is the height.
struct Box {
  int64_t image = 0;
  int level = 0;
  std::array<int64_t, 2> map{};
  std::array<float, 2> low{}, high{};
};

std::array<int64_t, 2> map_extents(const Problem &problem, int level);

// Gives nothing for a bad box, and sets the call's status.
std::optional<Box> read_box(Evaluation &call, int64_t number);

// Calls visit(bin, the channel's slice of x, the offset in y) for each output of one box.
template <typename Visit>
void for_each_output(const Problem &problem, int64_t number, const Box &box, Visit visit) {
  const int64_t planes = planes_per_image(problem);
  const int64_t lanes = adjacent_channels(problem);
  const int64_t bins = problem.op.output[0] * problem.op.output[1];
  int64_t y = number * problem.shape.channels * bins;
  for (int64_t plane = box.image * planes; plane < (box.image + 1) * planes; ++plane) {
    for (int64_t bin = 0; bin < bins; ++bin) {
      for (int64_t lane = 0; lane < lanes; ++lane) {
        visit(bin, slice_of(problem, box.map[0] * box.map[1], plane, lane), y++);
      }
    }
  }
}

}  // namespace poolgen::core::reference
