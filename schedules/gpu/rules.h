// The parameters that GPU algorithms have in common, and what a schedule's values come to for a
// given tensor. A value that does not fit is lowered until it does, so every value is correct.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "schedules/algorithms.h"
#include "schedules/gpu/limits.h"
#include "schedules/schedule.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

// The extents of a tensor or of a tile, innermost first.
struct Box {
  int channels = 1, columns = 1, rows = 1, slices = 1, planes = 1;

  std::array<int, 5> all() const { return {channels, columns, rows, slices, planes}; }
  int64_t elements() const { return int64_t{channels} * columns * rows * slices * planes; }
};

Box input_box(const WindowGeometry &geometry);
Box output_box(const WindowGeometry &geometry);

// What one thread computes. Its vector runs along the channels, or along the row if there are no
// adjacent channels, and divides that axis.
struct Patch {
  int channels = 1, columns = 1, rows = 1;
};

// From `lanes`, `columns` and `rows`.
Patch patch_of(const Box &extents, const Schedule &schedule);

// From `warps`.
inline int block_threads(const Schedule &schedule) {
  return schedule["warps"] * warp_threads;
}

// The elements in the widest access.
inline int access_lanes(DataType type) {
  return gpu_access_bytes / element_bytes(type);
}

Choice warps_choice(int warps);

// `lanes`, `columns`, `rows` and `warps`. The wish's `channels` are the lanes, along either axis.
std::vector<Choice> patch_choices(const Box &extents, DataType type, const Patch &wish);

// `shared_kb`, which bounds a block's shared memory.
Choice shared_choice();

// A block's outputs, and the intermediate results that it shares to compute them.
struct SharedTile {
  Box outputs, shared;
};

// Where tiles meet, the results that a block shares are computed twice.
enum class TileShape {
  tall,
  tall_whole_patches,
  wide,  // for results that only neighbouring columns have in common
  wide_whole_patches,
};

// Halves a slice of `whole` until it `fits`, or adds planes to it while it does. Its extents are
// whole vectors.
Box fit_tile(const Box &whole, const Patch &patch, const Problem &problem, TileShape shape,
             const std::function<bool(const Box &)> &fits);

}  // namespace poolgen::core
