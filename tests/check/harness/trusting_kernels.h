// The rows of the hand-written library in trusting_kernels.cpp, by what each takes on trust.
#pragma once

namespace poolgen::core {

enum class Trust {
  no_box,
  the_image_number,
  that_edges_are_not_nan,
  that_edges_are_finite,
  that_edges_are_below_1e30,
  that_boxes_are_upright,
  that_boxes_are_small,
  no_index,
  that_indices_are_in_range,
  the_low_bits_of_indices,
  that_no_sum_is_long,
};

}  // namespace poolgen::core
