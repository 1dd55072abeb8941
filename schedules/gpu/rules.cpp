#include "schedules/gpu/rules.h"

#include <algorithm>

#include "schedules/machine.h"

namespace poolgen::core {

namespace {

// Patches grow only while this many threads remain, which is about what a large GPU holds at once.
constexpr int64_t resident_threads = 1 << 17;

// With every thread waiting on this many bytes, memory latency is covered.
constexpr int bytes_in_flight = 64;

// The extent, from `wanted` to half as much again, whose patches cover an axis with least overlap.
int tidy_extent(int axis, int wanted) {
  int best = std::min(wanted, axis);
  for (int extent = best + 1; extent <= std::min(wanted * 3 / 2, axis); ++extent) {
    if (round_up(axis, extent) < round_up(axis, best)) best = extent;
  }
  return best;
}

}  // namespace

Box input_box(const WindowGeometry &geometry) {
  return {geometry.channels, geometry.width.input, geometry.height.input, geometry.depth.input,
          geometry.planes};
}

Box output_box(const WindowGeometry &geometry) {
  return {geometry.channels, geometry.width.output, geometry.height.output, geometry.depth.output,
          geometry.planes};
}

Patch patch_of(const Box &extents, const Schedule &schedule) {
  const int rows = std::min(schedule["rows"], extents.rows);
  if (extents.channels == 1) return {1, dividing_lanes(extents.columns, schedule["lanes"]), rows};
  return {dividing_lanes(extents.channels, schedule["lanes"]),
          std::min(schedule["columns"], extents.columns), rows};
}

Choice warps_choice(int warps) {
  return {"warps", warps, 1, max_block_threads / warp_threads};
}

std::vector<Choice> patch_choices(const PatchWish &wish) {
  const Box &box = wish.extents;
  const bool is_planar = box.channels == 1;
  const int lanes = dividing_lanes(is_planar ? box.columns : box.channels, wish.lanes);
  const int64_t vector_bytes = lanes * element_bytes(wish.type);

  // More outputs cost registers and code, so wide vectors and long windows get fewer.
  const int64_t affordable = std::min(
      {box.elements() / lanes / resident_threads, int64_t{32} / lanes, 576 / (wish.taps * lanes)});
  const int64_t for_latency = ceil_div(bytes_in_flight, vector_bytes * wish.taps);
  const int64_t wanted = std::max<int64_t>(wish.rows_overlap ? 4 : 1, for_latency);
  const int rows = tidy_extent(
      box.rows, static_cast<int>(std::clamp<int64_t>(std::min(affordable, wanted), 1, 4)));
  const bool pairs_columns = !is_planar && wish.columns_overlap && affordable >= 2 * rows;
  return {{"lanes", lanes, 1, access_lanes(wish.type)},
          {"columns", pairs_columns ? 2 : 1, 1, is_planar ? 1 : std::min(box.columns, 4)},
          {"rows", rows, 1, std::min(box.rows, 8)},
          warps_choice(4)};
}

}  // namespace poolgen::core
