// An ROI problem's extents, as its rules, pipelines and schedules all see them. Where the problem
// is open they are stand-ins, and generator/pipelines/roi/operands.h has the real ones.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/problem/problem.h"

namespace poolgen::core {

// A 2-D map counts as a volume of one slice, in which a box has one bin with one sample.
constexpr int roi_slices = 0;
constexpr int roi_rows = 1;
constexpr int roi_columns = 2;
template <typename Value>
using PerAxis = std::array<Value, 3>;

// A giant box's f32 positions are off by a few cells, so this many more samples are looked at on
// either side of the map.
constexpr int sample_margin = 20;

// About how many adaptive samples of a box are tabulated along an axis of an open map.
constexpr int open_table_entries = 1 << 15;

// A layer with at least this many bins along an axis crops pictures, which are larger than feature
// maps. It gets larger tables, and compensated sums.
constexpr int crop_bins = 32;
constexpr int crop_table_entries = 1 << 19;

// An average's bin is summed plainly if that takes no more steps than this along all of its axes
// together, since a result may have 2048 roundings.
constexpr int most_plain_steps = 2000;

// A rotated box's bin is reduced in chunks of this many samples down and across.
constexpr int chunk_side = 8;

// A packed map is each thread's scratch, and each map's turn looks at every box.
constexpr int most_packed_bytes = 1 << 24;
constexpr int most_packed_maps = 64;

struct RoiLayer : Problem {
  explicit RoiLayer(const Problem &problem)
      : Problem(problem),
        channels(static_cast<int>(adjacent_channels(problem))),
        planes(static_cast<int>(planes_per_image(problem))),
        images(static_cast<int>(shape.batch)),
        levels(shape.levels) {
    for (const int axis : axes()) {
      bins[axis] = static_cast<int>(op.output[shape_axis(axis)]);
      samples[axis] = op.roi.samples[shape_axis(axis)];
    }
  }

  int channels;  // adjacent ones
  int planes;    // of one image or box
  int images;
  int levels;
  PerAxis<int> bins{1, 1, 1};
  PerAxis<int> samples{1, 1, 1};  // in a bin; 0 is adaptive
  // Whether an open map may be of any size. No table can then hold its adaptive samples.
  bool takes_any_map = false;
  // Whether the pipeline reads each map as one long row, which it cannot if x has strides.
  bool is_flat = false;

  bool is_volume() const { return shape.rank == 3; }
  bool is_rotated() const { return op.roi.rotated; }

  // Those that the problem has, outermost first, and their places in its shape.
  std::vector<int> axes() const {
    if (is_volume()) return {roi_slices, roi_rows, roi_columns};
    return {roi_rows, roi_columns};
  }
  int shape_axis(int axis) const { return is_volume() ? axis : axis - 1; }
  bool has_axis(int axis) const { return shape_axis(axis) >= 0; }

  int64_t bins_in_box() const {
    return int64_t{bins[roi_slices]} * bins[roi_rows] * bins[roi_columns];
  }

  bool has_open_channels() const { return open.channels && op.layout == Layout::channels_last; }
  bool has_open_planes() const { return open.channels && op.layout != Layout::channels_last; }
  bool has_open_extent(int axis) const {
    return has_axis(axis) && open.axes[shape_axis(axis)].input;
  }
  bool has_open_map() const {
    return has_open_extent(roi_slices) || has_open_extent(roi_rows) || has_open_extent(roi_columns);
  }
  // Whether a row's cells may lie apart.
  bool has_gaps() const { return strided && op.layout != Layout::channels_first; }

  // Whether vectors run across planes, for want of adjacent channels.
  bool is_planar() const { return channels == 1 && planes > 1; }
  bool is_pool() const { return !op.has(Trait::interpolates); }
  bool is_average() const { return op.roi.reduce == RoiReduce::avg; }

  int extent(int level, int axis) const {
    if (!has_axis(axis)) return 1;
    const int own = shape_axis(axis);
    return static_cast<int>(level == 0 ? shape.spatial[own] : shape.level_extents[level][own]);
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

  // Of a packed map that is as large as any level along each axis.
  int64_t packed_cells() const {
    return int64_t{largest_extent(roi_slices)} * largest_extent(roi_rows) *
           (largest_extent(roi_columns) | pitch_bits());
  }
  // A rotated box reads down the columns too, so its rows must not share their places in a cache.
  int pitch_bits() const { return is_rotated() ? 5 : 0; }
  // Beyond this, an upright box on a 2-D map is nearly as quick to read from x itself.
  int most_packed_cells() const { return is_volume() || is_rotated() ? 1 << 19 : 1 << 17; }

  // Whether a table of a bin's samples would be as long as an open map allows.
  bool has_open_samples(int axis) const {
    return !is_pool() && !is_rotated() && samples[axis] == 0 && has_open_extent(axis);
  }

  // No map that the pipeline is given is larger.
  int extent_limit(int axis) const {
    if (!has_open_extent(axis)) return largest_extent(axis);
    if (takes_any_map || !has_open_samples(axis)) return max_roi_coordinate;
    if (bins[axis] >= crop_bins) return std::clamp(crop_table_entries / bins[axis], 256, 4096);
    const bool sums_bins = is_average() && op.pass == Pass::forward;
    return std::min(open_table_entries / bins[axis],
                    sums_bins ? most_plain_steps / shape.rank - 2 * sample_margin : 4000);
  }

  // How many of a bin's samples along an axis can matter. Adaptive ones lie about a cell apart.
  int most_samples(int axis) const {
    if (samples[axis] > 0) return samples[axis];
    const int crossed =
        is_rotated() ? extent_limit(roi_rows) + extent_limit(roi_columns) : extent_limit(axis);
    return crossed + 2 * sample_margin;
  }

  bool is_one_chunk(int axis) const { return samples[axis] > 0 && samples[axis] <= chunk_side; }

  // A step is one of RoIPool's cells, or of ROIAlign's samples.
  int most_steps(int axis) const { return is_pool() ? extent_limit(axis) : most_samples(axis); }
  int most_steps_in_all() const {
    int steps = 0;
    for (const int axis : axes()) steps += most_steps(axis);
    return steps;
  }
  bool has_long_bins() const { return most_steps_in_all() > most_plain_steps; }
};

}  // namespace poolgen::core
