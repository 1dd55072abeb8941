// The ROI algorithms on GPUs: when each applies, and how its parameters are chosen.
#pragma once

#include "schedules/gpu/rules.h"
#include "schedules/roi/layer.h"

namespace poolgen::core {

// A block's channels: `vectors` of `lanes`. They are adjacent ones, or else whole planes.
struct ChannelVectors {
  ChannelVectors(const RoiLayer &layer, const Schedule &schedule);

  bool is_planar;
  int lanes, vectors;
  int word_lanes;  // those of a vector that one access can hold

  int channels() const { return is_planar ? 1 : lanes * vectors; }
  int planes() const { return is_planar ? lanes * vectors : 1; }
};

// What a block of gpu_roi_bins computes.
struct BinTile {
  BinTile(const RoiLayer &layer, const Schedule &schedule);

  ChannelVectors channels;
  // The threads that share out a bin's columns, and those for a whole row of bins. The latter fill
  // whole warps, or divide one, so that a warp reads as few rows of the map as it can.
  int parts = 1, row_threads = 0;
};

// What a block of gpu_roi_gather computes. A thread has one vector of one cell.
struct GatherTile {
  GatherTile(const RoiLayer &layer, const Schedule &schedule);

  ChannelVectors channels;
  int columns = 1, rows = 1;
  int batch = 1;  // the boxes that it tabulates at a time
  bool tabulates_weights = true;

  int cells_along(int axis) const { return PerAxis<int>{1, rows, columns}[axis]; }
};

// Whether a cell's sum over all the bins of so many boxes is short enough to need no compensation.
inline bool is_plain_batch(const RoiLayer &layer, int boxes) {
  // A rotated box gives a term for each sample. No more than 8 adaptive ones lie near a cell along
  // an axis, unless each bin has just one.
  int64_t terms = boxes;
  for (const int axis : layer.axes()) {
    const int64_t samples = int64_t{layer.bins[axis]} * layer.samples[axis];
    terms *= !layer.is_rotated() ? layer.bins[axis]
             : samples > 0       ? samples
                                 : std::max(layer.bins[axis], 8);
  }
  return terms <= 1760;
}

// The shared memory for a block's sums. Its tables have the rest.
constexpr int roi_sum_bytes = max_shared_bytes / 2;

}  // namespace poolgen::core
