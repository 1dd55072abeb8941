// An ROI problem's extents, as its rules, pipelines and schedules all see them.
#pragma once

#include <algorithm>
#include <array>

#include "runtime/problem.h"

namespace poolgen::core {

// Indices of the axes in RoiOptions::samples and wherever else there is one value for each.
constexpr int roi_rows = 0;
constexpr int roi_columns = 1;

// A giant box's f32 positions are off by a few cells, so this many more samples are looked at on
// either side of the map.
constexpr int sample_margin = 20;

struct RoiLayer : Problem {
  explicit RoiLayer(const Problem &problem)
      : Problem(problem),
        channels(static_cast<int>(adjacent_channels(problem))),
        planes(static_cast<int>(planes_per_image(problem))),
        images(static_cast<int>(shape.batch)),
        levels(shape.levels),
        bins{static_cast<int>(op.output[roi_rows]), static_cast<int>(op.output[roi_columns])} {}

  int channels;  // adjacent ones
  int planes;    // of one image or box
  int images;
  int levels;
  std::array<int, 2> bins;

  // Whether vectors run across planes, for want of adjacent channels.
  bool is_planar() const { return channels == 1 && planes > 1; }
  bool is_pool() const { return op.kind == Kind::roi_pool; }
  bool is_average() const { return op.roi.reduce == RoiReduce::avg; }

  int extent(int level, int axis) const {
    return static_cast<int>(level == 0 ? shape.spatial[axis] : shape.level_extents[level][axis]);
  }

  int smallest_extent(int axis) const {
    int smallest = extent(0, axis);
    for (int level = 1; level < levels; ++level) smallest = std::min(smallest, extent(level, axis));
    return smallest;
  }

  int largest_extent(int axis) const {
    int largest = extent(0, axis);
    for (int level = 1; level < levels; ++level) largest = std::max(largest, extent(level, axis));
    return largest;
  }

  // How many of a bin's samples along an axis can matter. Adaptive ones lie about a cell apart.
  int most_samples(int axis) const {
    const int fixed = op.roi.samples[axis];
    return fixed > 0 ? fixed : largest_extent(axis) + 2 * sample_margin;
  }
};

}  // namespace poolgen::core
