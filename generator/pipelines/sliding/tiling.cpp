#include "generator/pipelines/sliding/tiling.h"

#include <algorithm>

#include "generator/pipelines/window/axis.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using Internal::simplify;

namespace {

// A tile is at least this many times as wide as the columns that it shares with the next one, and
// a band as high, so that little is computed twice.
constexpr int tile_over_halo = 4;
constexpr int band_over_halo = 16;
constexpr int least_band_rows = 8;
constexpr int most_line_rows = 32;

Expr rounded_up(const Expr &value, int multiple) {
  return parts_in(value, multiple) * multiple;
}

// Where windows are open, each buffer has a fixed size, and larger windows go to a later case.
int room_for(const Expr &elements, int open_room, KernelInterface &kernel) {
  if (const auto known = Internal::as_const_int(simplify(elements))) return narrow_extent(*known);
  kernel.require(elements <= open_room);
  return open_room;
}

}  // namespace

Expr Tiling::kept(const Expr &value) const {
  Expr simple = simplify(value);
  if (Internal::is_const(simple) || simple.as<Internal::Variable>() != nullptr) return simple;
  Func number("number");
  number() = simple;
  stages_.numbers.push_back(number);
  return number();
}

Tiling::Tiling(const WindowGeometry &shape, const SlidingForm &how, int bytes,
               KernelInterface &kernel, SlidingStages &stages)
    : geometry(shape), form(how), wide(how.buffer_bytes / bytes), stages_(stages) {
  (form.down == Down::first ? early : late) = geometry.height;
  const AxisNumbers width(geometry.width), height(geometry.height), ringed(late);
  const int lanes = form.lanes;
  const int slack = std::max(wide, lanes);
  const int line_goal = form.line_bytes / bytes;
  const int open_room = most_open_line_bytes / bytes;
  const int open_tile = open_room / 4;  // its sums and tables take several words for each element

  const Expr all_channels = channels_of(geometry);
  Expr channel_tiles = 1, pixel = all_channels, most_pixel = all_channels;
  if (form.by_pixel()) {
    channel_tiles = parts_in(all_channels, form.tile_channels);
    pixel = min(rounded_up(parts_in(all_channels, channel_tiles), lanes), all_channels);
    most_pixel = geometry.has_open_channels ? Expr(form.tile_channels) : pixel;
  }

  const bool adapts = geometry.width.adaptive;
  const Expr size = adapts ? parts_in(width.input, width.output) : width.size;
  const Expr stride = adapts ? size : width.stride;
  const Expr span = adapts ? size + 1 : width.span();
  const Expr halo = max(span - stride, 0);
  // The ring holds a window's rows, and those that a running sum is about to drop.
  const Expr window_rows = ringed.span() + (form.down == Down::shared ? ringed.stride : 0);

  // After an even split, a tile still has half of `most_columns`, and so a whole vector.
  const Expr fewest = form.by_pixel() ? 1 : 2 * parts_in(lanes, most_pixel);
  const Expr roomy = min(max(line_goal / most_pixel - halo, min(halo, open_room) * tile_over_halo),
                         open_room / 2 / most_pixel - halo);
  Expr most_columns = min(roomy / stride, open_tile / most_pixel);
  if (form.has_ring) {
    most_columns = min(most_columns, form.ring_bytes / bytes / most_pixel / window_rows);
  }
  most_columns = simplify(max(most_columns, fewest));
  if (!geometry.width.is_open(AxisField::output)) most_columns = min(most_columns, width.output);

  // In floating point, since open numbers may overflow here before the case is refused.
  const auto real = [](const Expr &value) { return cast<double>(value); };
  const auto whole = [](const Expr &value) { return cast<int32_t>(min(value, int{max_extent})); };
  const Expr longest_line = (real(most_columns - 1) * real(stride) + real(span)) * real(most_pixel);
  const Expr longest_tile = real(most_columns) * real(most_pixel) + 2 * slack;
  // A strided vector loads whole vectors, which reach past its last element.
  const int overread =
      slack *
      (4 + (geometry.width.has_open_window() ? 0 : std::min(geometry.width.window.stride, slack)));
  line_room =
      room_for(whole(max(longest_line + 3 * slack, line_goal) + overread), open_room, kernel);
  tile_room = room_for(whole(longest_tile), open_tile + 2 * slack, kernel);
  if (form.has_ring) {
    const Expr ring = (real(window_rows) + 1) * longest_tile + 2 * line_goal;
    ring_room = room_for(whole(ring), most_open_ring_bytes / bytes, kernel);
  }

  const Expr tiles = simplify(parts_in(width.output, most_columns));
  const Expr others = cast<int64_t>(tiles) * channel_tiles * AxisNumbers(geometry.depth).output *
                      planes_of(geometry);
  const Expr lowest_band =
      max(min(ringed.span() - ringed.stride, 1 << 20) * band_over_halo / ringed.stride,
          least_band_rows);
  const Expr wanted_bands = parts_in(enough_tasks, cast<int32_t>(min(others, enough_tasks)));
  const Expr band_rows =
      parts_in(height.output, clamp(height.output / lowest_band, 1, wanted_bands));
  tasks = simplify(cast<int32_t>(others) * parts_in(height.output, band_rows));

  channels = kept(pixel);
  columns = kept(parts_in(width.output, tiles));
  taps = kept(size);
  const Expr line = ((columns - 1) * stride + span) * channels;
  line_pitch =
      kept(rounded_up(line + (form.vector_bytes / bytes) + slack, form.vector_bytes / bytes));
  ring_pitch = kept(rounded_up(columns * channels + slack, form.vector_bytes / bytes));
  line_rows = kept(clamp(quotient(line_goal, line_pitch), 1, most_line_rows));
  step_rows = kept(max(quotient(line_rows, ringed.stride), 1));
  ring_rows = kept((step_rows - 1) * ringed.stride + window_rows);
  define_places(kept(tiles), kept(channel_tiles), kept(band_rows));
}

void Tiling::define_places(const Expr &tiles, const Expr &channel_tiles, const Expr &band_rows) {
  const AxisNumbers width(geometry.width), height(geometry.height);
  const Var task("task");
  Expr rest = task;
  const auto take = [&](const Expr &count) {
    Expr digit = remainder(rest, count);
    rest = quotient(rest, count);
    return digit;
  };
  const Expr channel = min(take(channel_tiles) * channels, channels_of(geometry) - channels);
  const Expr column = min(take(tiles) * columns, width.output - columns);
  const Expr row = take(kept(parts_in(height.output, band_rows))) * band_rows;
  const Expr slice = take(AxisNumbers(geometry.depth).output);

  const Expr last = column + columns - 1;
  const Expr begin = window_start(geometry.width, column);
  const Expr end = window_start(geometry.width, last) +
                   (geometry.width.adaptive ? valid_taps(geometry.width, last) : width.span());
  const int aligned = form.vector_bytes * wide / form.buffer_bytes;
  const Expr margin = max(width.margin_before - begin, 0) * channels;
  const Expr origin = rounded_up(margin + std::max(wide, form.lanes), aligned) - margin;
  places_(task) = {channel, column, row,   min(band_rows, height.output - row), slice, rest,
                   begin,   end,    origin};
  stages_.per_task.push_back(places_);
}

TaskPlace Tiling::place(const Expr &task) const {
  const Tuple values = places_(task);
  return {values[0], values[1], values[2], values[3], values[4],
          values[5], values[6], values[7], values[8]};
}

}  // namespace poolgen::core
