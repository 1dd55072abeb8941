#include "schedules/window/cpu_rules.h"

#include <algorithm>

#include "schedules/streaming.h"
#include "schedules/window/layer.h"
#include "schedules/window/sliding_form.h"

namespace poolgen::core {

namespace {

// The columns in a tile of open rows.
constexpr int open_strip_columns = 48;

// Whether a row of pixels is treated as a row of elements; see fold_channels.
Choice fold_choice(const WindowLayer &layer) {
  return flag("fold", layer.folds(), layer.channels > 1 && layer.can_fold_channels());
}

// How many cache lines ahead the input is prefetched. Hardware does it well for rows of a page or
// more, and there is nothing to gain while the input fits in `caches` second-level caches.
Choice prefetch_choice(const WindowLayer &layer, int64_t caches) {
  const bool helps = layer.row_bytes() < page_bytes && layer.height.window.size > 1 &&
                     layer.input_bytes() > caches * layer.machine.l2_bytes &&
                     layer.height.window.stride < 2 * layer.height.window.size;
  return lines_ahead(optional::prefetch, helps && layer.machine.has(Ability::prefetches) ? 64 : 0);
}

// How many of the slices, rows and columns are dealt out to threads, as planes always are.
Choice task_choice(const WindowLayer &layer, int most) {
  const int64_t slices = int64_t{layer.planes} * layer.depth.output;
  const bool has_rows = layer.height.output > 1 || layer.height.is_open();
  const int axes = slices >= enough_tasks ? 1 : has_rows ? 2 : 3;
  return {"task_axes", std::min(axes, most), 0, most};
}

bool prefers_direct(const WindowLayer &layer) {
  if (layer.width.is_open() && layer.runs_along_rows() && !layer.width.adaptive) {
    // A row of any length fits no buffer. Otherwise only a buffer makes open borders cheap.
    if (layer.height.is_trivial() && layer.depth.is_trivial()) return true;
    if (layer.width.has_dear_ends() || layer.width.has_open_window()) return false;
  }
  if (!fits_in_registers(layer)) return false;
  if (layer.has_byte_pairs()) return true;
  const int overlap = std::max(layer.width.overlap(), layer.height.overlap());
  if (layer.has_powers || overlap > 3 || layer.taps() > (overlap > 1 ? 12 : 16)) return false;
  if (!layer.runs_along_rows()) {
    // Pixels a whole number of pages apart all compete for the same few cache lines.
    if (overlap > 1 && int64_t{layer.channels} * layer.bytes % page_bytes == 0) return false;
    return layer.channels >= layer.lanes || layer.height.is_trivial();
  }
  // Each row of a strided window is shuffled by itself. Only the smallest can afford that, and a
  // 3x3 on long rows, unless they come from memory, which is best read a row at a time.
  const WindowAxis &window = layer.width.window;
  const bool has_long_rows = !layer.machine.has(Ability::structure_loads) && layer.is_f32 &&
                             !layer.width.is_open() && layer.row_outputs() >= 6 * layer.lanes &&
                             layer.input_bytes() <= last_cache_bytes;
  // f16 takes an instruction to widen, which `rows` spends before shuffling and not after.
  const bool is_cheap = window.stride == 2 && layer.taps() <= (has_long_rows ? 9 : 8) &&
                        (!layer.sums_f16 || layer.height.is_trivial());
  return !layer.width.adaptive && (window.stride == 1 || ((is_cheap || layer.height.is_trivial()) &&
                                                          layer.row_outputs() >= layer.lanes));
}

// A tile fills several lines by turns, which streams well only if there are few, or if each store
// is a whole one.
bool streams_tile(const WindowLayer &layer, int rows, int columns) {
  if (!layer.runs_along_rows()) {
    return layer.may_stream && (rows * columns <= 2 || layer.has_line_vectors());
  }
  const bool has_whole_lines =
      !layer.width.is_open() && layer.has_line_vectors() && layer.row_outputs() % layer.lanes == 0;
  return layer.may_stream_rows && (rows == 1 || has_whole_lines);
}

// A tile of outputs is `vectors` vectors of `rows` rows, and of `columns` pixels where vectors run
// across the channels. Neighbours in a tile share loads and partial results.
std::vector<Choice> direct_choices(const WindowLayer &layer) {
  const bool along_rows = layer.runs_along_rows();
  const bool is_dense = layer.height.overlap() > 1;
  int rows = layer.height.windows_overlap() ? 2 : 1;
  int columns = 1;
  int vectors = 1;
  int lanes = layer.lanes;
  const bool has_dear_border =
      (layer.width.has_border() && !layer.is_max) || layer.width.has_margins();
  // With open rows, there are too few registers for a pointer to each tap.
  const bool has_open_border = layer.width.is_open() && layer.width.has_border();
  int peel = has_dear_border || has_open_border || layer.channels <= 4 * layer.lanes ? 1 : 0;
  if (along_rows) {
    const int in_row = static_cast<int>(ceil_div(layer.row_outputs(), layer.lanes));
    if (in_row <= 5) vectors = in_row;
    if (layer.taps() == 9 && rows > 1) rows = even_part(layer.height.output, 4);
    if (is_dense)
      rows = even_part(layer.height.output, layer.sums_codes ? 12 : in_row <= 5 ? 6 : 8);
    // A short row leaves too little work to pay for finding the rows above and below it.
    if (is_dense && in_row <= 5) peel = 2;
    if (layer.width.is_open()) vectors = 1;
  } else if (layer.machine.has(Ability::structure_loads)) {
    // Pairs of vectors load with one instruction, and address arithmetic is not free.
    columns = layer.width.windows_overlap() ? 2 : 1;
    vectors = rows * columns > 1 ? 2 : 4;
    // Making a key takes three instructions, so more windows share each, and fewer are kept.
    if (layer.is_max && layer.bytes == 2 && !layer.has_codes && columns > 1) {
      columns = 4;
      vectors = 1;
    }
  } else if (layer.sums_codes && is_dense && !layer.has_open_pixels() && !layer.has_open_channels &&
             layer.channels % (2 * lanes) == 0) {
    // Arithmetic is the limit, so neighbours share most, and two vectors of sums narrow as one.
    lanes *= 2;
    columns = layer.width.overlap() > 1 ? 2 : 1;
    rows = even_part(layer.height.output, 3);
    peel = 2;
  } else {
    // Wide pixels are read again from the second cache, unless neighbours share their loads.
    const int64_t pixel_bytes = int64_t{layer.channels} * layer.bytes;
    const bool is_cached = layer.input_bytes() + layer.output_bytes() <= last_cache_bytes;
    const bool shares = pixel_bytes > 2048 || (layer.has_many_registers() && is_cached);
    columns = layer.width.overlap() > 1 && shares ? 2 : 1;
    vectors = static_cast<int>(ceil_div(cache_line_bytes, layer.machine.vector_bytes));
    if (is_dense)
      rows = even_part(layer.height.output, layer.is_max ? 2 : pixel_bytes > 1024 ? 3 : 4);
  }
  if (!along_rows && ceil_div(layer.channels, lanes) % vectors != 0) vectors = 1;
  // The last tile of an open axis may repeat all but one of its rows.
  if (has_open_output(layer.height)) rows = std::min(rows, 3);
  // Beyond the last cache, the hardware keeps too few lines of each long row on their way.
  const bool streams_from_memory = rows * columns == 1 && layer.row_bytes() >= page_bytes &&
                                   layer.machine.has(Ability::prefetches) &&
                                   layer.input_bytes() > last_cache_bytes;
  // With a line in each vector, reading a pixel's whole length in order does better.
  const bool reads_in_order =
      streams_from_memory && !along_rows && layer.depth.is_trivial() && layer.has_line_vectors();
  if (reads_in_order && !layer.has_open_channels) {
    vectors = even_part(ceil_div(layer.channels, lanes), 8);
  }
  const bool writes_to_memory =
      layer.machine.has(Ability::prefetches) && layer.output_bytes() > last_cache_bytes / 2;
  return {lanes_choice(along_rows ? lanes : fitting_lanes(layer.channels, lanes)),
          {"vectors", vectors, 1, 16},
          {"columns", columns, 1, between_one_and(layer.channels > 1 ? 8 : 1, layer.width.output)},
          {"rows", rows, 1, between_one_and(16, layer.height.output)},
          fold_choice(layer),
          flag("width_first", along_rows || rows > 1 || reads_in_order),
          // The borders get loops of their own: 1 for columns, 2 for rows too.
          {"peel", peel, 0, 2},
          prefetch_choice(layer, along_rows && layer.width.window.stride > 1 ? 2 : 8),
          lines_ahead(optional::read_ahead, streams_from_memory && !reads_in_order ? 8 : 0),
          lines_ahead(optional::write_ahead, writes_to_memory ? 16 : 0),
          stream_choice(layer.target, streams_tile(layer, rows, columns)),
          task_choice(layer, 3),
          keys_choice(false)};
}

// A tile is `vectors` vectors of channels, and so many blocks of sharing windows along each axis.
std::vector<Choice> separable_choices(const WindowLayer &layer) {
  // Rows a whole number of pages apart evict each other's lines, so each line is used up at once,
  // and by as many windows as possible.
  const bool rows_collide =
      !layer.width.is_open() && layer.row_bytes() % page_bytes == 0 && layer.height.window.size > 8;
  const Choice share_w = share_choice("share_w", layer.width, 2, layer.most_shared(layer.width));
  const Choice share_h =
      share_choice("share_h", layer.height, 2, rows_collide ? 16 : layer.most_shared(layer.height));
  // NEON's vectors are too short to pay for a loop's upkeep, unless each step is a whole block.
  const bool takes_lines = !layer.machine.has(Ability::memory_operands)
                               ? share_w.value * share_h.value == 1
                               : rows_collide;
  int lanes =
      fitting_lanes(layer.channels, takes_lines ? cache_line_bytes / layer.bytes : layer.lanes);
  // A tall window is one long chain for each vector, so several run side by side.
  const bool is_tall = share_w.value * share_h.value == 1 && layer.height.window.size >= 8;
  while (is_tall && lanes < std::min(8 * layer.lanes, 128) &&
         round_up(layer.channels, int64_t{2} * lanes) * 4 <= int64_t{layer.channels} * 5) {
    lanes *= 2;
  }
  // Long runs of channels stream best, but a tile of short windows must stay in the first cache.
  const bool shares = share_h.value > 1;
  const bool streams = shares || is_tall;
  const int64_t budget = streams ? layer.machine.l2_bytes * 5 / 8 : layer.machine.l1_bytes / 2;
  constexpr int64_t shortest_run = 512;
  // Where most taps lie beyond a border, a tile takes the whole plane, and loads each row once.
  const int64_t blocks_down = ceil_div(layer.height.output, share_h.value);
  const bool is_mostly_border = shares && !layer.height.is_open() && blocks_down <= 4 &&
                                layer.height.window.size * 3 > layer.height.input * 2 &&
                                layer.pixels() * shortest_run <= budget;
  const int blocks_h = is_mostly_border ? static_cast<int>(blocks_down) : 1;
  const int strip = layer.width.is_open() ? open_strip_columns : layer.width.input;
  const int64_t strip_pixels = int64_t{share_h.value} * blocks_h * strip;
  const int64_t run_bytes =
      streams ? std::clamp<int64_t>(budget / strip_pixels, shortest_run, 2048) : 256;
  const int most_vectors = between_one_and(256, run_bytes / (int64_t{lanes} * layer.bytes));
  const int vectors = layer.has_open_channels
                          ? most_vectors
                          : even_part(ceil_div(layer.channels, lanes), most_vectors);
  const int64_t block_bytes = int64_t{vectors} * lanes * layer.bytes * share_h.value * blocks_h *
                              share_w.value * layer.width.window.stride;
  const int most_blocks = between_one_and(1024, budget / block_bytes);
  const int blocks_w = has_open_output(layer.width)
                           ? std::min(most_blocks, open_strip_columns / share_w.value)
                           : even_part(ceil_div(layer.width.output, share_w.value), most_blocks);
  return {lanes_choice(lanes),
          {"vectors", vectors, 1, 256},
          share_w,
          share_h,
          {"blocks_w", blocks_w, 1, 1024},
          {"blocks_h", blocks_h, 1, 64},
          flag("peel", share_w.value > 1, !layer.width.is_open()),
          keys_choice(shares)};
}

// A tile is `blocks_h` blocks of sharing rows, of `planes` planes. It has enough rows that a row is
// not read back while it is still being stored, and few enough to stay in the first cache.
std::vector<Choice> rows_choices(const WindowLayer &layer) {
  const Choice share_h = share_choice("share_h", layer.height, 4, 16);
  const int64_t rows = std::max<int64_t>(2048 / layer.row_bytes(), 1);
  const int blocks = static_cast<int>(ceil_div(layer.height.output, share_h.value));
  const bool is_small = share_h.value > 1 && blocks <= 4 &&
                        layer.row_bytes() * layer.height.output <= layer.machine.l1_bytes / 4;
  const int most_blocks = between_one_and(256, ceil_div(rows, share_h.value));
  int blocks_h = is_small ? blocks : even_part(blocks, most_blocks);
  if (has_open_output(layer.height)) blocks_h = std::min(most_blocks, 16);
  // Spans pay off where each is used by several windows.
  const WindowAxis &window = layer.width.window;
  const bool has_spans = !layer.width.adaptive && !layer.width.has_open_window();
  const bool is_long = has_spans && window.size >= 8 * window.stride;
  const int radix = window.size <= 9 ? 3 : 4;
  const int planes = between_one_and(layer.planes / enough_tasks, rows / layer.height.output);
  const bool is_open = layer.has_open_planes() || layer.has_open_pixels();
  return {lanes_choice(layer.width.is_open() ? fitting_lanes(layer.row_outputs(), layer.lanes)
                                             : layer.lanes),
          share_h,
          {"blocks_h", blocks_h, 1, 256},
          {"planes", is_open ? 1 : planes, 1, between_one_and(64, layer.planes)},
          {"radix", is_long ? radix : 1, 1, has_spans ? 8 : 1},
          fold_choice(layer),
          prefetch_choice(layer, 2),
          stream_choice(layer.target, layer.may_stream_rows),
          task_choice(layer, 2),
          keys_choice(layer.width.overlap() > 3)};
}

// The windows that meet a border must fit in half a vector.
int least_strip_lanes(const WindowLayer &layer) {
  return 2 * static_cast<int>(layer.width.window.span() - 1);
}

bool has_strips(const WindowLayer &layer) {
  const AxisGeometry &row = layer.width;
  return layer.channels == 1 && !layer.has_open_channels && row.is_open() && !row.adaptive &&
         row.has_border() && !layer.has_margins() && !row.has_open_window() &&
         !row.is_open(AxisField::pad_before) && row.rounding != Rounding::ceil_keep &&
         fits_in_registers(layer) && least_strip_lanes(layer) <= std::min(row.output, layer.lanes);
}

// A task is a plane, so it takes many.
bool prefers_strips(const WindowLayer &layer) {
  return layer.width.window.stride == 1 && layer.taps() <= 12 && !layer.has_powers &&
         layer.planes >= enough_tasks;
}

std::vector<Choice> strips_choices(const WindowLayer &layer) {
  return {
      {"lanes", fitting_lanes(layer.width.output, layer.lanes), least_strip_lanes(layer), 128},
      {"rows", layer.height.windows_overlap() ? 4 : 1, 1, between_one_and(16, layer.height.output)},
      keys_choice(false)};
}

// A tile is `vectors` vectors of one pixel's channels.
std::vector<Choice> pixels_choices(const WindowLayer &layer) {
  const int lanes = fitting_lanes(layer.channels, layer.lanes);
  const int vectors = even_part(ceil_div(layer.channels, lanes), 8);
  return {lanes_choice(lanes), {"vectors", vectors, 1, 16}, keys_choice(false)};
}

}  // namespace

Rules pixels_rules() {
  return {[](const Problem &problem, Target target) {
            if (!on_cpu(problem, target)) return false;
            const WindowGeometry geometry = window_geometry(problem);
            return (geometry.channels > 1 || geometry.has_open_channels) &&
                   geometry.taps() <= longest_sliding_chain;
          },
          [](const Problem &problem, Target target) {
            const WindowLayer layer(problem, target);
            return problem.op.adaptive && layer.has_open_pixels() && layer.has_wide_pixels();
          },
          [](const Problem &problem, Target target) { return pixels_choices({problem, target}); },
          OpenImages::some};
}

Rules strips_rules() {
  return {[](const Problem &problem, Target target) {
            return on_cpu(problem, target) && has_strips({problem, target});
          },
          [](const Problem &problem, Target target) { return prefers_strips({problem, target}); },
          [](const Problem &problem, Target target) { return strips_choices({problem, target}); },
          OpenImages::some};
}

bool fits_in_registers(const WindowGeometry &geometry) {
  const int longest = std::max(
      {geometry.width.window.size, geometry.height.window.size, geometry.depth.window.size});
  return !geometry.has_open_taps() && geometry.taps() <= 64 && longest <= longest_unrolled_window;
}

Rules direct_rules() {
  return {[](const Problem &problem, Target target) {
            return on_cpu(problem, target) &&
                   (has_open_images(problem) || fits_in_registers(window_geometry(problem)));
          },
          [](const Problem &problem, Target target) { return prefers_direct({problem, target}); },
          [](const Problem &problem, Target target) { return direct_choices({problem, target}); },
          OpenImages::all};
}

Rules separable_rules() {
  return {
      on_cpu,
      [](const Problem &problem, Target target) {
        const WindowLayer layer(problem, target);
        return layer.has_wide_pixels() || (layer.is_strided && !layer.runs_along_rows()) ||
               (layer.channels > 2 * layer.lanes && !layer.folds());
      },
      [](const Problem &problem, Target target) { return separable_choices({problem, target}); },
      OpenImages::some};
}

Rules rows_rules() {
  return {[](const Problem &problem, Target target) {
            const bool has_dense_rows =
                !problem.strided || problem.op.layout == Layout::channels_first;
            return on_cpu(problem, target) && has_dense_rows &&
                   !window_geometry(problem).has_open_channels;
          },
          nullptr,
          [](const Problem &problem, Target target) { return rows_choices({problem, target}); },
          OpenImages::some};
}

}  // namespace poolgen::core
