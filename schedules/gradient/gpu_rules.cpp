#include "schedules/gradient/gpu_rules.h"

#include <algorithm>

#include "schedules/gradient/geometry.h"
#include "schedules/machine.h"
#include "schedules/window/gpu_rules.h"

namespace poolgen::core {

namespace {

// Enough for every thread of a block to have a few patches.
constexpr int usual_tile_elements = 16 << 10;

int handout_bytes(const Problem &problem) {
  const int values = problem.op.has(Trait::averages) ? 1 : 2;
  return values * std::max(element_bytes(problem.op.type), 4);
}

// The most windows that a backward pass looks at for consecutive elements.
int windows_at(const AxisGeometry &axis, int elements) {
  const Overhang overhang = window_overhang(axis);
  const int64_t all = int64_t{axis.output} + overhang.before + overhang.after;
  if (visits_all_windows(axis)) return axis.output;
  const WindowAxis &window = axis.window;
  const int64_t count =
      axis.adaptive ? ceil_div(int64_t{elements - 1} * axis.output, axis.input) + coverage(axis)
      : window.dilation == 1 ? ceil_div(elements - 1, window.stride) + coverage(axis)
                             : ceil_div(elements + window.span() - 2, window.stride) + 1;
  return static_cast<int>(std::min(count, axis.is_open() ? max_extent : all));
}

Box windows_at(const WindowGeometry &geometry, const Box &tile) {
  return {tile.channels, windows_at(geometry.width, tile.columns),
          windows_at(geometry.height, tile.rows), windows_at(geometry.depth, tile.slices),
          tile.planes};
}

// What a block shares for a tile of dx: the handouts, or their sums down each column of windows.
Box shared_for(const WindowGeometry &geometry, Box tile, bool is_down_first) {
  if (!is_down_first) return windows_at(geometry, tile);
  tile.columns = windows_at(geometry.width, tile.columns);
  return tile;
}

// Whether the least tile that any schedule can have fits in shared memory.
bool can_share(const Problem &problem, bool is_down_first) {
  const WindowGeometry geometry = window_geometry(problem);
  if (is_down_first && (!problem.op.has(Trait::averages) || geometry.height.is_trivial()))
    return false;
  const int lanes =
      dividing_lanes(geometry.channels == 1 ? geometry.width.input : geometry.channels,
                     access_lanes(problem.op.type));
  const Box least = geometry.channels == 1 ? Box{1, lanes, 8} : Box{lanes, 4, 8};
  return shared_for(geometry, least, is_down_first).elements() * handout_bytes(problem) <=
         max_shared_bytes;
}

// A row's winner is a rank and a distance, neither wider than this.
int row_winner_bytes(const Problem &problem) {
  return 2 * winner_bytes(problem);
}

// The rows of x, padding included, that a tile of windows reaches.
Box rows_of(const WindowGeometry &geometry, Box tile) {
  const auto reach = [](const WindowAxis &window, int outputs) {
    return static_cast<int>(
        std::min(int64_t{outputs - 1} * window.stride + window.span(), max_extent));
  };
  tile.rows = reach(geometry.height.window, tile.rows);
  return tile;
}

// How many channels' handouts of a whole plane a block can share.
int64_t shared_planes(const Problem &problem) {
  Box windows = output_box(window_geometry(problem));
  windows.channels = windows.planes = 1;
  return max_shared_bytes / handout_bytes(problem) / windows.elements();
}

bool is_gradient(const Problem &problem, Target target) {
  if (!is_gpu(target) || !is_window_gradient(problem) || has_margins(problem)) return false;
  // A channel's dweight is one sum, whose terms are counted in 32 bits.
  const int64_t terms = output_box(window_geometry(problem)).elements() / problem.shape.channels;
  return !problem.op.has(Trait::weighted) || terms <= max_count - max_block_threads;
}

// A patch that spans whole strides knows which taps it is, and shares the windows' reads.
std::vector<Choice> gather_choices(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  const Box box = input_box(geometry);
  const int64_t terms = coverage(geometry);
  const int most = access_lanes(problem.op.type);
  const int lanes = std::min(most, terms > 9 && box.channels > 1                   ? 2
                                   : terms > 4 || !problem.op.has(Trait::averages) ? 4
                                                                                   : 8);
  const auto side = [&](const AxisGeometry &axis, int limit) {
    const int phases = phase_count(axis);
    if (phases > 1) return phases <= limit ? phases : 1;
    return coverage(axis) > 1 && terms <= 9 ? 2 : 1;
  };
  // A thread with no vector spreads the cost of its addresses over more rows.
  const bool is_scalar = box.channels == 1 && box.columns % 2 != 0 && terms <= 9;
  int rows = side(geometry.height, 4) * (is_scalar ? 2 : 1);
  // Where many windows overlap, a column of elements shares most of its reads.
  if (rows == 1 && coverage(geometry.height) > 3 && terms <= most_unrolled_terms) rows = 4;
  return patch_choices(box, problem.op.type, {lanes, side(geometry.width, 3), rows});
}

}  // namespace

SharedTile winner_tile(const Problem &problem, const Schedule &schedule) {
  const WindowGeometry geometry = window_geometry(problem);
  const Box whole = output_box(geometry);
  const int64_t room = (int64_t{schedule["shared_kb"]} << 10) / row_winner_bytes(problem);
  const Patch patch = patch_of(whole, schedule);
  // Tiles that are one above the other search the rows between them twice, so a tile narrows first.
  Box narrow = whole;
  const int64_t across = room / rows_of(geometry, {1, 1, geometry.height.overlap()}).elements();
  narrow.channels = std::min(whole.channels, patch.channels * 8);
  const int step = whole.channels == 1 ? patch.columns : 1;
  narrow.columns = static_cast<int>(std::min<int64_t>(
      whole.columns, std::max<int64_t>(across / narrow.channels / step, 1) * step));
  const auto fits = [&](const Box &tile) { return rows_of(geometry, tile).elements() <= room; };
  const Box tile = fit_tile(narrow, patch, problem, TileShape::tall, fits);
  return {tile, rows_of(geometry, tile)};
}

SharedTile gather_tile(const Problem &problem, const Schedule &schedule) {
  const WindowGeometry geometry = window_geometry(problem);
  const Box whole = input_box(geometry);
  const int64_t room = (int64_t{schedule["shared_kb"]} << 10) / handout_bytes(problem);
  // A window is searched again by each tile that it reaches, so a tile is never much smaller.
  const int64_t most_pixels = 4 * geometry.taps();
  const bool is_down_first = schedule["down_first"] != 0;
  const auto fits = [&](const Box &tile) {
    return shared_for(geometry, tile, is_down_first).elements() <= room &&
           tile.elements() <=
               std::max<int64_t>(usual_tile_elements, most_pixels * std::min(tile.channels, 32));
  };
  const Box tile =
      fit_tile(whole, patch_of(whole, schedule), problem,
               is_down_first ? TileShape::wide_whole_patches : TileShape::tall_whole_patches, fits);
  return {tile, shared_for(geometry, tile, is_down_first)};
}

// Max with indices. A block searches each row of its windows once, in shared memory.
Rules gpu_shared_winners_rules() {
  return {[](const Problem &problem, Target target) {
            if (!is_gpu(target) || !writes_window_indices(problem)) return false;
            const WindowGeometry geometry = window_geometry(problem);
            const Box least = rows_of(geometry, {access_lanes(problem.op.type)});
            return !geometry.width.is_trivial() && geometry.height.overlap() > 1 &&
                   geometry.depth.is_trivial() &&
                   least.elements() * row_winner_bytes(problem) <= max_shared_bytes;
          },
          [](const Problem &problem, Target) { return window_geometry(problem).taps() > 16; },
          [](const Problem &problem, Target) {
            const WindowGeometry geometry = window_geometry(problem);
            std::vector<Choice> choices = patch_choices(output_box(geometry), problem.op.type,
                                                        {geometry.channels > 1 ? 2 : 1, 1, 4});
            choices.back() = warps_choice(8);
            choices.push_back(shared_choice());
            return choices;
          },
          OpenImages::some};
}

// Max with indices. Each thread searches the windows of its own patch.
Rules gpu_winners_rules() {
  return {[](const Problem &problem, Target target) {
            return is_gpu(target) && writes_window_indices(problem);
          },
          nullptr,
          [](const Problem &problem, Target) {
            // A candidate is a value and an index, which is the cost of about two taps.
            return window_patch_choices(problem, 2 * window_geometry(problem).taps());
          },
          OpenImages::all};
}

// Backward, searching windows of open size. A block does so once for its whole plane.
Rules gpu_plane_gather_rules() {
  return {[](const Problem &problem, Target target) {
            return is_gradient(problem, target) && finds_winners_again(problem) &&
                   window_geometry(problem).has_open_taps() && shared_planes(problem) > 0;
          },
          nullptr,
          [](const Problem &problem, Target) -> std::vector<Choice> {
            const auto most =
                static_cast<int>(std::min(adjacent_channels(problem), shared_planes(problem)));
            return {{"channels", std::min(most, warp_threads), 1, most}, warps_choice(8)};
          },
          OpenImages::all};
}

// Backward. A block works out its windows' handouts once, in shared memory.
Rules gpu_shared_gather_rules() {
  return {
      [](const Problem &problem, Target target) {
        if (!is_gradient(problem, target)) return false;
        return !window_geometry(problem).has_open_taps() &&
               (can_share(problem, false) || can_share(problem, true));
      },
      [](const Problem &problem, Target) {
        const WindowGeometry geometry = window_geometry(problem);
        if (finds_winners_again(problem)) return coverage(geometry) > 1 || geometry.taps() > 4;
        return coverage(geometry) > (problem.op.has(Trait::averages) ? 9 : 4);
      },
      [](const Problem &problem, Target) {
        std::vector<Choice> choices = gather_choices(problem);
        choices.back() = warps_choice(8);
        choices.push_back(shared_choice());
        const WindowGeometry geometry = window_geometry(problem);
        const bool may_go_down = can_share(problem, true);
        const bool must_go_down = !can_share(problem, false);
        const bool gains = coverage(geometry.width) > 3 && coverage(geometry.height) > 3;
        choices.push_back(flag("down_first", must_go_down || (may_go_down && gains), may_go_down));
        choices.back().lowest = must_go_down ? 1 : 0;
        return choices;
      },
      OpenImages::some};
}

// Backward. Each thread reads the windows that cover its own patch of dx.
Rules gpu_gather_rules() {
  return {is_gradient, nullptr,
          [](const Problem &problem, Target) { return gather_choices(problem); }, OpenImages::all};
}

// Backward, where x has margins. Each thread takes a vector of one pixel's channels.
Rules gpu_margin_gather_rules() {
  return {[](const Problem &problem, Target target) {
            return is_gpu(target) && is_window_gradient(problem) && has_margins(problem);
          },
          nullptr,
          [](const Problem &problem, Target) -> std::vector<Choice> {
            const int lanes =
                dividing_lanes(adjacent_channels(problem), access_lanes(problem.op.type));
            return {{"lanes", std::min(lanes, 4), 1, lanes}, warps_choice(4)};
          },
          OpenImages::all};
}

// Unpool, forward. A block finds the last element of x to name each pixel, then fetches it.
Rules gpu_unpool_rules() {
  return {[](const Problem &problem, Target target) {
            return is_gpu(target) && problem.op.has(Trait::expands) &&
                   problem.op.pass == Pass::forward &&
                   unpool_geometry(problem).pixels() <= max_count / gpu_access_bytes / 4;
          },
          nullptr,
          [](const Problem &, Target) -> std::vector<Choice> {
            return {{"channels", 8, 1, 8}, {"blocks", 512, 1, 4096}, warps_choice(8)};
          },
          OpenImages::all};
}

// Unpool, backward. Each thread fetches its own patch of dx.
Rules gpu_fetch_rules() {
  return {[](const Problem &problem, Target target) {
            return is_gpu(target) && problem.op.has(Trait::expands) &&
                   problem.op.pass == Pass::backward;
          },
          nullptr,
          [](const Problem &problem, Target) {
            return patch_choices(output_box(unpool_geometry(problem)), problem.op.type, {4, 1, 1});
          },
          OpenImages::all};
}

}  // namespace poolgen::core
