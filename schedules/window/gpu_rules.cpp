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
  for (int extent = best + 1; extent <= std::min({wanted * 3 / 2, axis, 8}); ++extent) {
    if (round_up(axis, extent) < round_up(axis, best)) best = extent;
  }
  return best;
}

bool on_gpu(const Problem &problem, Target target) {
  return is_gpu(target) && is_window_reduction(problem);
}

// Of a partial result in shared memory. CUDA finds the maximum of 16-bit floats in f32.
int shared_bytes(const Problem &problem) {
  return std::max(partial_bytes(problem), is_quantised(pooled_type(problem.op)) ? 1 : 4);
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

// The same where columns are reduced first. They include the padding, and each row of them is whole
// words.
Box columns_of(const Problem &problem, Box tile) {
  const AxisGeometry row = window_geometry(problem).width;
  const int64_t columns = row.adaptive
                              ? reach(row, tile.columns)
                              : int64_t{tile.columns - 1} * row.window.stride + row.window.span();
  const int word = tile.channels == 1 ? gpu_access_bytes / shared_bytes(problem) : 1;
  tile.columns = static_cast<int>(std::min(round_up(columns, word), max_extent));
  return tile;
}

bool has_long_columns(const WindowGeometry &geometry) {
  return geometry.height.window.size > 8 && geometry.height.overlap() > 1;
}

bool can_go_across_first(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  const int64_t smallest_tile = partials_of(geometry, {access_lanes(problem.op.type)}).elements();
  return !geometry.width.is_trivial() && geometry.taps() > geometry.width.window.size &&
         smallest_tile * shared_bytes(problem) <= max_shared_bytes;
}

// Shared memory holds a very long window only for a single channel at a time.
int most_column_lanes(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  const bool is_tight = geometry.channels > 1 && geometry.width.window.span() > 256;
  return is_tight && !can_go_across_first(problem) ? 1 : access_lanes(problem.op.type);
}

// Those of the least tile that any schedule can have.
int64_t least_column_bytes(const Problem &problem) {
  const Box whole = output_box(window_geometry(problem));
  const int most = most_column_lanes(problem);
  const Box least = whole.channels == 1 ? Box{1, most} : Box{dividing_lanes(whole.channels, most)};
  return columns_of(problem, least).elements() * shared_bytes(problem);
}

bool can_go_down_first(const Problem &problem) {
  return !window_geometry(problem).width.has_open_window() &&
         least_column_bytes(problem) <= max_shared_bytes;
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
  // A thread that reads several words of a row has its warp touch each cache line several times.
  // Windows that only cut a row into pairs can afford that, and so store whole words.
  const bool are_pairs = row.window.stride == 2 && row.window.span() <= 2;
  const int in_word = are_pairs ? most : fitting_lanes(std::max(most / row.window.stride, 1), most);
  return row.input % 2 == 0 ? in_word : std::max(most / 4, 1);
}

// Along a row of narrow pixels, threads that are a stride apart touch many cache lines. And a long
// window has too many borders to test.
bool prefers_down_first(const WindowGeometry &geometry) {
  return geometry.channels <= 4 || geometry.width.window.size > longest_unrolled_window;
}

// Whether a tile's columns, and their runs of every length, fit in `room` partial results.
bool columns_fit(const Problem &problem, const Box &tile, int64_t room) {
  return columns_of(problem, tile).elements() * (1 + run_levels(problem)) <= room;
}

// The widest such tile of so many channels and rows.
Box widest_tile(const Problem &problem, int channels, int rows, int column_step, int64_t room) {
  const int width = window_geometry(problem).width.output;
  const auto fits = [&](int columns) {
    return columns_fit(problem, {channels, columns, rows}, room);
  };
  int columns = width;
  for (int tiles = 2; columns > column_step && !fits(columns); tiles += (tiles + 7) / 8) {
    columns = static_cast<int>(round_up(ceil_div(width, tiles), column_step));
  }
  return {channels, columns, rows};
}

// Roughly, the accesses that each output takes. Fewer rows or channels leave room for a wider tile,
// which has less border, but they share fewer taps and use less of each sector.
double column_tile_cost(const Problem &problem, const Box &tile) {
  const WindowGeometry geometry = window_geometry(problem);
  const double in_sector =
      std::min(geometry.channels, sector_bytes / element_bytes(problem.op.type));
  const double waste = std::max(in_sector / tile.channels, 1.0);
  const double loads = static_cast<double>(reach(geometry.height, tile.rows)) / tile.rows;
  return (waste * loads + run_radix * run_levels(problem)) * columns_of(problem, tile).columns /
         tile.columns;
}

Box cheapest_column_tile(const Problem &problem, const Patch &patch, int64_t room) {
  const Box whole = output_box(window_geometry(problem));
  const auto with_channels = [&](int64_t count) {
    return widest_tile(problem, static_cast<int>(count), patch.rows,
                       whole.channels == 1 ? patch.columns : 1, room);
  };
  const auto cost = [&](const Box &tile) { return column_tile_cost(problem, tile); };
  Box best = with_channels(patch.channels);
  const int most = std::min(whole.channels, gpu_line_bytes / element_bytes(problem.op.type));
  for (int count = 2 * patch.channels; count < 2 * most; count *= 2) {
    const Box tile = with_channels(std::min(count, most));
    if (columns_fit(problem, tile, room) && cost(tile) <= cost(best)) best = tile;
  }
  return best;
}

// Whether the border between tiles costs more than anything else does.
bool has_wide_borders(const WindowGeometry &geometry) {
  return geometry.width.overlap() > longest_unrolled_window &&
         (!geometry.height.is_trivial() || geometry.width.window.span() > 256);
}

std::vector<Choice> column_tile_choices(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  const Box box = output_box(geometry);
  const AxisGeometry &row = geometry.width;
  const bool is_planar = box.channels == 1;
  // Threads that read runs a vector apart would all want the same few banks.
  const bool reads_words = !row.adaptive && row.window.stride == 1 && run_levels(problem) == 0;
  const int lanes = std::min(!is_planar || reads_words ? 4 : 1, most_column_lanes(problem));
  const bool shares_rows = !geometry.height.adaptive && geometry.height.windows_overlap();
  const bool has_words = !is_planar && box.channels % lanes == 0;
  int rows = shares_rows ? tidy_extent(box.rows, has_words ? 4 : 7) : 1;
  if (shares_rows && has_wide_borders(geometry)) {
    const auto cost = [&](int count) {
      const Patch patch{dividing_lanes(box.channels, lanes), 1, count};
      return column_tile_cost(
          problem, cheapest_column_tile(problem, patch, max_shared_bytes / shared_bytes(problem)));
    };
    rows = 1;
    for (int count = 2; count <= std::min(box.rows, 8); ++count) {
      if (cost(count) < cost(rows)) rows = count;
    }
  }
  return patch_choices(box, problem.op.type, {lanes, 1, rows});
}

constexpr int most_blocks_per_plane = 1024;

// A second launch costs microseconds, in which a block makes many accesses. So a plane is split
// only if its block would be that slow, and there are too few blocks to cover memory's latency.
int blocks_per_plane(const Problem &problem, int64_t steps) {
  constexpr int long_sequence = 32;  // of one thread's accesses
  constexpr int least_sequence = 8;
  const WindowGeometry geometry = window_geometry(problem);
  const int vectors =
      geometry.channels / dividing_lanes(geometry.channels, access_lanes(problem.op.type));
  const int64_t sequences = int64_t{geometry.planes} * vectors;
  // Unsplit, the threads of a block share at least a sector of each pixel.
  const int parts = max_block_threads / std::min(vectors, sector_bytes / gpu_access_bytes);
  if (steps < long_sequence * parts || 2 * sequences * parts > resident_threads) return 1;
  const int64_t threads = std::min(resident_threads, sequences * steps / least_sequence);
  const int line_parts = max_block_threads / std::min(vectors, gpu_line_bytes / gpu_access_bytes);
  return static_cast<int>(
      std::min<int64_t>(threads / (sequences * line_parts), most_blocks_per_plane));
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
  // A thread with no vector spends as much on each element as one with a vector does on them all.
  const int most_rows = lanes == 1 && geometry.height.windows_overlap() ? 7 : 4;
  const int64_t wanted =
      std::min(geometry.height.windows_overlap() ? most_rows : for_latency, affordable);
  const int rows =
      tidy_extent(box.rows, static_cast<int>(std::clamp<int64_t>(wanted, 1, most_rows)));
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

int run_levels(const Problem &problem) {
  // A level costs each column about as much as this many taps do.
  constexpr int worthwhile_taps = 32;
  const AxisGeometry row = window_geometry(problem).width;
  if (row.adaptive || row.has_open_window()) return 0;
  // The levels leave a tile at least a quarter of its columns for outputs.
  const int64_t most = max_shared_bytes * 3 / 4 / least_column_bytes(problem) - 1;
  int levels = 0;
  for (int taps = row.window.size / row.window.stride; taps > worthwhile_taps && levels < most;
       taps /= run_radix) {
    ++levels;
  }
  return levels;
}

int global_blocks(const Problem &problem, const Schedule &schedule) {
  // The partial results stay a small fraction of x, and so do their number and the scratch.
  constexpr int least_steps = 64;
  constexpr int64_t most_partials = 1 << 22;
  const WindowGeometry geometry = window_geometry(problem);
  const int64_t most = std::min(geometry.pixels() / pixels_per_access(problem) / least_steps,
                                most_partials / geometry.planes / geometry.channels);
  return schedule.at_most("blocks",
                          static_cast<int>(std::clamp<int64_t>(most, 1, most_blocks_per_plane)));
}

ReducingBlock combining_block(int channels, int planes, int blocks) {
  const int vectors = std::min(channels, sector_bytes / 4);
  const int parts =
      fitting_lanes(std::min(std::max(blocks / 4, 1), max_block_threads / vectors), 256);
  return {1, vectors, parts, std::min(max_block_threads / (vectors * parts), planes)};
}

int rows_in_a_block(const Problem &problem, const Schedule &schedule) {
  const WindowGeometry geometry = window_geometry(problem);
  const int rows = patch_of(output_box(geometry), schedule).rows;
  return has_long_columns(geometry) && rows <= geometry.height.overlap() ? rows : 1;
}

SharedTile separable_tile(const Problem &problem, const Schedule &schedule) {
  const WindowGeometry geometry = window_geometry(problem);
  Box whole = output_box(geometry);
  const int64_t room = (int64_t{schedule["shared_kb"]} << 10) / shared_bytes(problem);
  const Patch patch = patch_of(whole, schedule);
  if (schedule["down_first"] != 0) {
    if (has_wide_borders(geometry)) {
      const Box tile = cheapest_column_tile(problem, patch, room);
      return {tile, columns_of(problem, tile)};
    }
    whole.rows = static_cast<int>(round_up(whole.rows, rows_in_a_block(problem, schedule)));
    // A tile also shrinks to give a large GPU enough blocks, while each thread still has a patch.
    const int64_t least = int64_t{2} * block_threads(schedule) * patch.channels * patch.rows;
    const auto fits = [&](const Box &tile) {
      const int64_t shared = columns_of(problem, tile).elements();
      return columns_fit(problem, tile, room) &&
             (shared <= least || is_open(problem) ||
              whole.elements() / tile.elements() >= 4 * multiprocessors);
    };
    const Box tile = fit_tile(whole, patch, problem, TileShape::wide, fits);
    return {tile, columns_of(problem, tile)};
  }
  const auto fits = [&](const Box &tile) { return partials_of(geometry, tile).elements() <= room; };
  const Box tile = fit_tile(whole, patch, problem, TileShape::tall, fits);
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
            const int64_t steps = geometry.pixels() / pixels_per_access(problem);
            const int blocks = blocks_per_plane(problem, steps);
            std::vector<Choice> choices = reducing_choices(
                problem.op.type, geometry.channels, geometry.planes * blocks, steps / blocks);
            choices.push_back({"blocks", blocks, 1, most_blocks_per_plane, Choice::Role::batch});
            return choices;
          },
          OpenImages::some};
}

// A block reduces a tile along one axis into shared memory, and then along the other.
Rules gpu_separable_rules() {
  return {[](const Problem &problem, Target target) {
            if (!on_gpu(problem, target)) return false;
            const WindowGeometry geometry = window_geometry(problem);
            for (const AxisGeometry &axis : {geometry.height, geometry.depth}) {
              if (axis.has_open_window()) return false;
            }
            return can_go_across_first(problem) || run_levels(problem) > 0 ||
                   (geometry.width.is_trivial() && has_long_columns(geometry));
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
            const bool can_go_down = can_go_down_first(problem);
            const bool goes_down =
                can_go_down && (prefers_down_first(geometry) || !can_go_across_first(problem) ||
                                run_levels(problem) > 0);
            if (goes_down) choices = column_tile_choices(problem);
            if (can_go_down) choices.front().highest = most_column_lanes(problem);
            choices.back() = warps_choice(8);
            choices.push_back(shared_choice());
            if (run_levels(problem) > 0 || has_wide_borders(geometry))
              choices.back().value = choices.back().highest;
            choices.push_back(flag("down_first", goes_down, can_go_down));
            choices.back().lowest = can_go_across_first(problem) ? 0 : 1;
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
