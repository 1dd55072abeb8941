#include "schedules/window/gpu_rules.h"

#include <algorithm>

#include "schedules/window/partials.h"

namespace poolgen::core {

namespace {

constexpr int sector_bytes = 32;  // the least that memory delivers

// Patches grow only while this many threads remain, which is about what a large GPU holds at once.
constexpr int64_t resident_threads = 1024 * multiprocessors;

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

bool on_gpu(const Problem &problem, Target target) {
  return is_gpu(target) && is_window_reduction(problem);
}

// The most elements of x that the windows of consecutive outputs reach.
int reach(const AxisGeometry &axis, int outputs) {
  const int64_t count = axis.adaptive
                            ? ceil_div(int64_t{outputs} * axis.input, axis.output) + 1
                            : int64_t{outputs - 1} * axis.window.stride + axis.window.span();
  return static_cast<int>(std::min<int64_t>(count, axis.is_open() ? max_extent : axis.input));
}

Box partials_of(const WindowGeometry &geometry, Box tile) {
  tile.rows = reach(geometry.height, tile.rows);
  tile.slices = reach(geometry.depth, 1);
  return tile;
}

// Vectors along a row pay only if its windows start at the same place in every aligned word.
int window_lanes(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  const AxisGeometry &row = geometry.width;
  const int most = access_lanes(problem.op.type);
  if (geometry.channels > 1) return most;
  if (row.adaptive || row.has_open_window() || row.window.size > longest_unrolled_window ||
      row.window.stride > 4)
    return 1;
  return row.input % 2 == 0 ? most : std::max(most / 4, 1);
}

}  // namespace

std::vector<Choice> window_patch_choices(const Problem &problem, int64_t taps) {
  const WindowGeometry geometry = window_geometry(problem);
  const Box box = output_box(geometry);
  // More outputs cost registers and code, so long windows get fewer lanes, and both get fewer rows.
  const int most_lanes = std::min(window_lanes(problem), taps > 32 ? 4 : taps > 16 ? 8 : 16);
  const int lanes = dividing_lanes(box.channels == 1 ? box.columns : box.channels, most_lanes);
  const int64_t affordable = std::min(
      {box.elements() / lanes / resident_threads, int64_t{32} / lanes, 576 / (taps * lanes)});
  const int64_t for_latency =
      ceil_div(bytes_in_flight, taps * lanes * element_bytes(problem.op.type));
  const int64_t wanted = std::min(geometry.height.windows_overlap() ? 4 : for_latency, affordable);
  const int rows = tidy_extent(box.rows, static_cast<int>(std::clamp<int64_t>(wanted, 1, 4)));
  const int columns = geometry.width.windows_overlap() && affordable >= 2 * rows ? 2 : 1;
  return patch_choices(box, problem.op.type, {lanes, columns, rows});
}

int pixels_per_access(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  return geometry.channels > 1 || geometry.has_open_pixels()
             ? 1
             : dividing_lanes(geometry.pixels(), access_lanes(problem.op.type));
}

ReducingBlock reducing_block(int channels, int planes, const Schedule &schedule) {
  const int threads = block_threads(schedule);
  const int lanes = schedule.used_as("lanes", dividing_lanes(channels, schedule["lanes"]));
  const int vectors = std::min({schedule["vectors"], channels / lanes, threads});
  const int parts = fitting_lanes(std::min(schedule["parts"], threads / vectors), 256);
  return {lanes, schedule.used_as("vectors", vectors), schedule.used_as("parts", parts),
          std::min(threads / (vectors * parts), planes)};
}

std::vector<Choice> reducing_choices(DataType type, int channels, int planes, int64_t steps) {
  const int lanes = dividing_lanes(channels, access_lanes(type));
  const int all_vectors = channels / lanes;
  // A block takes whole cache lines of a pixel, unless that leaves too few blocks.
  const int vector_bytes = lanes * element_bytes(type);
  const bool is_plenty =
      int64_t{planes} * all_vectors * vector_bytes >= multiprocessors * gpu_line_bytes;
  const int fewest =
      std::min((is_plenty ? gpu_line_bytes : sector_bytes) / vector_bytes, all_vectors);
  const int parts = fitting_lanes(std::min<int64_t>(steps / 4, max_block_threads / fewest), 256);
  const int most = std::min(all_vectors, max_block_threads);
  return {{"lanes", lanes, 1, access_lanes(type)},
          {"vectors", std::min(most, max_block_threads / parts), 1, most},
          {"parts", parts, 1, max_block_threads},
          warps_choice(8)};
}

SharedTile separable_tile(const Problem &problem, const Schedule &schedule) {
  const WindowGeometry geometry = window_geometry(problem);
  const Box whole = output_box(geometry);
  const int64_t room = (int64_t{schedule["shared_kb"]} << 10) / partial_bytes(problem);
  const auto fits = [&](const Box &tile) { return partials_of(geometry, tile).elements() <= room; };
  const Box tile = fit_tile(whole, patch_of(whole, schedule), problem.op.type, false, fits);
  return {tile, partials_of(geometry, tile)};
}

// Threads share out each plane's pixels, and combine their results in shared memory.
Rules gpu_global_rules() {
  return {[](const Problem &problem, Target target) {
            return on_gpu(problem, target) && !problem.strided &&
                   window_geometry(problem).is_global();
          },
          nullptr,
          [](const Problem &problem, Target) {
            const WindowGeometry geometry = window_geometry(problem);
            return reducing_choices(problem.op.type, geometry.channels, geometry.planes,
                                    geometry.pixels() / pixels_per_access(problem));
          },
          OpenImages::some};
}

// A block reduces a tile's rows into shared memory, and then down its columns.
Rules gpu_separable_rules() {
  return {[](const Problem &problem, Target target) {
            if (!on_gpu(problem, target)) return false;
            const WindowGeometry geometry = window_geometry(problem);
            for (const AxisGeometry &axis : {geometry.height, geometry.depth}) {
              if (axis.has_open_window()) return false;
            }
            const int64_t smallest_tile =
                partials_of(geometry, {access_lanes(problem.op.type)}).elements();
            return !geometry.width.is_trivial() && geometry.taps() > geometry.width.window.size &&
                   smallest_tile * partial_bytes(problem) <= max_shared_bytes;
          },
          [](const Problem &problem, Target) {
            const WindowGeometry geometry = window_geometry(problem);
            return geometry.taps() > 27 || (geometry.taps() > 16 && geometry.depth.is_trivial() &&
                                            geometry.height.windows_overlap());
          },
          [](const Problem &problem, Target) {
            const WindowGeometry geometry = window_geometry(problem);
            const int across = geometry.width.window.size;
            std::vector<Choice> choices =
                window_patch_choices(problem, std::max<int64_t>(across, geometry.taps() / across));
            choices.back() = warps_choice(8);
            choices.push_back(shared_choice());
            return choices;
          },
          OpenImages::some};
}

// Each thread reads the windows of its own patch.
Rules gpu_direct_rules() {
  return {on_gpu, nullptr,
          [](const Problem &problem, Target) {
            return window_patch_choices(problem, window_geometry(problem).taps());
          },
          OpenImages::all};
}

}  // namespace poolgen::core
