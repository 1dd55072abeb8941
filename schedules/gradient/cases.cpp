#include "schedules/gradient/cases.h"

#include <algorithm>

#include "runtime/problem/extents.h"
#include "schedules/algorithms.h"
#include "schedules/gradient/geometry.h"
#include "schedules/machine.h"
#include "schedules/schedule.h"
#include "schedules/stand_ins.h"

namespace poolgen::core {

namespace {

// Lengthens the inputs until each is a whole number of strides, or until none is.
Problem with_ends(Problem problem, bool whole_strides) {
  if (!is_window_gradient(problem)) return problem;
  const std::array<AxisGeometry, 3> axes = spatial_axes(window_geometry(problem));
  for (int i = 0; i < problem.shape.rank; ++i) {
    if (!has_open_phase(axes[i])) continue;
    int64_t &input = problem.shape.spatial[problem.shape.rank - 1 - i];
    while ((input % axes[i].window.stride == 0) != whole_strides) ++input;
  }
  return problem;
}

}  // namespace

std::vector<Problem> training_sizes(const Problem &image, Target target) {
  std::vector<Problem> sizes;
  const auto add = [&](const StandIns &stand_ins, bool whole_strides = false) {
    const Problem sized = with_ends(with_stand_ins(image, stand_ins), whole_strides);
    const auto is_same = [&](const Problem &other) {
      return extent_values(other, 0) == extent_values(sized, 0);
    };
    if (std::none_of(sizes.begin(), sizes.end(), is_same)) sizes.push_back(sized);
  };

  const int lanes = training_lanes(image, target);
  const bool along_row = prefers_rows(window_geometry(image));
  const int channels = along_row ? 16 : 8 * lanes;
  add({4 * lanes, 16, channels}, true);
  add({4 * lanes, 16, channels});
  // Buffers of whole planes or rows have only so much room, and a signal is one long row. The sums
  // for a large plane's dweight need blocks.
  const std::string algorithm = schedule_for_case("", sizes.front(), target).algorithm;
  const bool takes_any_size =
      algorithm == algorithm_name::scatter_tiles || algorithm == algorithm_name::sliding;
  const bool buffers_planes = algorithm == algorithm_name::scatter;
  const bool is_signal = along_row && image.shape.rank == 1 && !image.op.has(Trait::expands);
  if (buffers_planes || (is_signal && !takes_any_size) || image.op.has(Trait::weighted)) {
    add({image.shape.rank == 1 ? 1 << 22 : 1 << 11, 1 << 11, along_row ? 1 : lanes});
  }
  // Then narrower vectors.
  if (along_row) {
    add({std::clamp(lanes / 2, 2, 4), 2, 1});
  } else {
    add({4 * lanes, 16, lanes / 2});
  }
  // Sound and pictures have too few channels for those.
  if (image.open.channels && image.op.layout == Layout::channels_last) {
    const int most = image.shape.rank == 1 ? 2 : 3;
    for (const int count : {most, 1}) {
      const int width = image.shape.rank == 1 ? 1 << 22 : 4 * lanes;
      sizes.push_back(
          with_ends(with_stand_ins(with_channels(image, count), {width, 16, 1}), false));
    }
  }
  // The last resort's cost grows with the window, so large windows must never reach it.
  if (takes_any_size) add({1, 1, 1});
  return sizes;
}

}  // namespace poolgen::core
