#include "schedules/gpu/rules.h"

#include <algorithm>

#include "schedules/machine.h"

namespace poolgen::core {

namespace {

// An open number of planes must not pass for a single one, whose loop may go anywhere in a nest.
int planes_in_box(const WindowGeometry &geometry) {
  return std::max(geometry.planes, geometry.has_open_planes() ? 2 : 1);
}

}  // namespace

Box input_box(const WindowGeometry &geometry) {
  return {geometry.channels, geometry.width.stored(), geometry.height.stored(),
          geometry.depth.stored(), planes_in_box(geometry)};
}

Box output_box(const WindowGeometry &geometry) {
  return {geometry.channels, geometry.width.output, geometry.height.output, geometry.depth.output,
          planes_in_box(geometry)};
}

Patch patch_of(const Box &extents, const Schedule &schedule) {
  const int rows = schedule.at_most("rows", extents.rows);
  if (extents.channels == 1)
    return {1, schedule.used_as("lanes", dividing_lanes(extents.columns, schedule["lanes"])), rows};
  return {schedule.used_as("lanes", dividing_lanes(extents.channels, schedule["lanes"])),
          schedule.at_most("columns", extents.columns), rows};
}

Choice warps_choice(int warps) {
  return {"warps", warps, 1, max_block_threads / warp_threads, Choice::Role::neutral};
}

std::vector<Choice> patch_choices(const Box &extents, DataType type, const Patch &wish) {
  const bool is_planar = extents.channels == 1;
  const int lanes = dividing_lanes(is_planar ? extents.columns : extents.channels, wish.channels);
  return {{"lanes", lanes, 1, access_lanes(type)},
          {"columns", wish.columns, 1, is_planar ? 1 : std::min(extents.columns, 4),
           Choice::Role::batch},
          {"rows", wish.rows, 1, std::min(extents.rows, 8), Choice::Role::batch},
          warps_choice(4)};
}

Choice shared_choice() {
  return {"shared_kb", 24, 1, max_shared_bytes >> 10};
}

Box fit_tile(const Box &whole, const Patch &patch, const Problem &problem, TileShape shape,
             const std::function<bool(const Box &)> &fits) {
  const bool is_planar = whole.channels == 1;
  const bool whole_patches =
      shape == TileShape::tall_whole_patches || shape == TileShape::wide_whole_patches;
  Box tile = whole;
  tile.slices = tile.planes = 1;
  const auto shrink = [&](int &extent, int step, int least) {
    while (!fits(tile) && extent > std::max(least, step)) {
      extent = static_cast<int>(round_up(ceil_div(extent, 2), step));
    }
  };
  // A tile is narrowed only to a cache line at first.
  const int line = gpu_line_bytes / element_bytes(problem.op.type);
  const int column_step = is_planar || whole_patches ? patch.columns : 1;
  shrink(tile.channels, patch.channels, line / 2);
  if (shape == TileShape::wide || shape == TileShape::wide_whole_patches)
    shrink(tile.rows, patch.rows, 1);
  shrink(tile.columns, column_step, is_planar ? line : whole_patches ? 32 : 4);
  shrink(tile.rows, whole_patches ? patch.rows : 1, 1);
  shrink(tile.columns, column_step, 1);
  shrink(tile.channels, patch.channels, 1);

  // A fixed problem keeps enough blocks for a large GPU. An open one's tile is no larger than its
  // stand-ins, and needs a few planes to keep the block's threads busy.
  const int most_planes = window_geometry(problem).has_open_pixels()
                              ? std::min(whole.planes / 4, 8)
                              : whole.planes / (4 * multiprocessors);
  for (Box larger = tile; larger.planes <= most_planes && fits(larger); ++larger.planes) {
    tile = larger;
  }
  return tile;
}

}  // namespace poolgen::core
