// An ROI problem's extents, as its rules, pipelines and schedules all see them. Where the problem
// is open they are stand-ins, and generator/pipelines/roi/operands.h has the real ones.
#pragma once

#include <algorithm>
#include <array>

#include "runtime/problem/problem.h"

namespace poolgen::core {

// Indices of the axes in RoiOptions::samples and wherever else there is one value for each.
constexpr int roi_rows = 0;
constexpr int roi_columns = 1;

// A giant box's f32 positions are off by a few cells, so this many more samples are looked at on
// either side of the map.
constexpr int sample_margin = 20;

// About how many adaptive samples of a box are tabulated along an axis of an open map.
constexpr int open_table_entries = 1 << 15;

// A layer with at least this many bins along an axis crops pictures, which are larger than feature
// maps. It gets larger tables, and compensated sums.
constexpr int crop_bins = 32;
constexpr int crop_table_entries = 1 << 19;

// An average's bin is summed plainly if it takes no more steps than this along an axis. Two such
// sums stay within the 2048 roundings that a result may have.
constexpr int most_plain_steps = 1000;

// A packed map is each thread's scratch, and each map's turn looks at every box.
constexpr int most_packed_cells = 1 << 17;
constexpr int most_packed_maps = 64;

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
  // Whether an open map may be of any size. No table can then hold its adaptive samples.
  bool takes_any_map = false;

  bool has_open_channels() const { return open.channels && op.layout == Layout::channels_last; }
  bool has_open_planes() const { return open.channels && op.layout != Layout::channels_last; }
  bool has_open_extent(int axis) const { return open.axes[axis].input; }
  // Whether a row's cells may lie apart.
  bool has_gaps() const { return strided && op.layout != Layout::channels_first; }

  // Whether vectors run across planes, for want of adjacent channels.
  bool is_planar() const { return channels == 1 && planes > 1; }
  bool is_pool() const { return !op.has(Trait::interpolates); }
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

  // Whether a bin has as many samples as an open map allows.
  bool has_open_samples(int axis) const {
    return !is_pool() && op.roi.samples[axis] == 0 && has_open_extent(axis);
  }

  // No map that the pipeline is given is larger.
  int extent_limit(int axis) const {
    if (!has_open_extent(axis)) return largest_extent(axis);
    if (takes_any_map || !has_open_samples(axis)) return max_roi_coordinate;
    if (bins[axis] >= crop_bins) return std::clamp(crop_table_entries / bins[axis], 256, 4096);
    const bool sums_bins = is_average() && op.pass == Pass::forward;
    return std::min(open_table_entries / bins[axis],
                    sums_bins ? most_plain_steps - 2 * sample_margin : 4000);
  }

  // How many of a bin's samples along an axis can matter. Adaptive ones lie about a cell apart.
  int most_samples(int axis) const {
    const int fixed = op.roi.samples[axis];
    return fixed > 0 ? fixed : extent_limit(axis) + 2 * sample_margin;
  }

  // A step is one of RoIPool's cells, or of ROIAlign's samples.
  int most_steps(int axis) const { return is_pool() ? extent_limit(axis) : most_samples(axis); }
  bool has_long_bins() const {
    return most_steps(roi_rows) + most_steps(roi_columns) > 2 * most_plain_steps;
  }
};

}  // namespace poolgen::core
