// The CPU algorithms for max with indices, unpool and the windows' backward passes, and the rules
// that choose them.
#include "schedules/algorithms.h"

#include <algorithm>

#include "schedules/gradient/geometry.h"
#include "schedules/machine.h"
#include "schedules/streaming.h"

namespace poolgen::core {

namespace {

using Choices = std::vector<Choice>;

// The most elements that one task's buffer may need for a single window, or for its planes.
constexpr int64_t largest_buffer = 1 << 24;
// Buffers of open size have a fixed room, which longer rows or larger planes would not fit.
constexpr int longest_open_row = 1 << 14;
constexpr int largest_open_plane = 1 << 20;
// Prefetching only costs time while the operands stay in the last cache.
constexpr int64_t cached_bytes = 12 << 20;
// Rows are written out while that takes no more terms than this.
constexpr int64_t most_terms_in_a_row = 128;

// What the rules look at.
struct Layer : WindowGeometry {
  Layer(const Problem &problem, Target target)
      : WindowGeometry(window_geometry(problem)),
        machine(machine_of(target)),
        is_cached(traffic_bytes(problem) <= cached_bytes),
        along_row(prefers_rows(*this)),
        lanes(training_lanes(problem, target)) {
    // No schedule can narrow its vectors to suit a row of unknown length.
    if (along_row && width.is_open(AxisField::output)) lanes = fitting_lanes(width.output, lanes);
  }

  // NEON loads and stores vectors in pairs, and has the registers for twice the work. On x86, masks
  // that are wider than a register cost far more than that would save.
  int step() const {
    const int extent = along_row ? width.output : channels;
    const bool is_open = along_row ? width.is_open() : has_open_channels;
    return machine.has(Ability::structure_loads) && !is_open && extent >= 2 * lanes ? 2 * lanes
                                                                                    : lanes;
  }

  bool can_buffer_rows() const {
    if (width.is_open(AxisField::output) && along_row && width.input > longest_open_row) {
      return false;
    }
    const int64_t row = (width.input + 2 * width.window.span() + width.output) * channels;
    return row <= largest_buffer / 16 &&
           height.window.span() * depth.window.span() <= largest_buffer / row;
  }

  // Open windows may be so long that one task needs the handouts of all.
  int64_t all_windows() const {
    int64_t count = 1;
    for (const AxisGeometry &axis : spatial_axes(*this)) {
      if (axis.has_open_size()) count *= axis.output;
    }
    return count;
  }

  // Rows are worth storing if several windows use them, or if they keep x's reading in order.
  bool searches_by_rows() const {
    if (has_open_taps()) return false;
    if (along_row) return coverage(height) > 1;
    return height.overlap() >= 3 || (taps() > most_unrolled_terms && height.window.size > 1);
  }

  // Whether a stride along the rows is short enough to write its elements out.
  bool can_phase_width() const {
    return phase_count(width) <= (has_pixels(*this) ? 16 : most_phases);
  }

  // Equal tiles of whole vectors, each of about `most` channels.
  int64_t channel_tile(int most) const {
    if (has_open_channels) return most;
    return round_up(ceil_div(channels, ceil_div(channels, most)), step());
  }

  Machine machine;
  bool is_cached;
  bool along_row;
  int lanes;
};

Choice count(const char *name, int64_t value, int64_t highest) {
  return {name, static_cast<int>(std::clamp<int64_t>(value, 1, highest)), 1,
          static_cast<int>(highest)};
}

// lanes:     the pixels or adjacent channels in a vector
// along_row: vectors run along the rows, one for each of a few adjacent channels
// unroll:    a row of at most this many such vectors is written out
// read_ahead, write_ahead: how many cache lines ahead of each access its operand is prefetched
Choices vector_choices(const Layer &layer, int lanes, int64_t terms_per_vector) {
  const int64_t vectors = most_terms_in_a_row / terms_per_vector / layer.channels;
  const int lines = layer.machine.has(Ability::prefetches) && !layer.is_cached ? 32 : 0;
  Choice along_row =
      flag("along_row", layer.along_row, layer.channels < 8 && !layer.has_open_channels);
  along_row.lowest = has_pixels(layer) ? 0 : 1;
  return {count("lanes", lanes, 32),
          along_row,
          {"unroll", static_cast<int>(std::min<int64_t>(vectors, 8)), 0, 16},
          lines_ahead(optional::read_ahead, lines),
          lines_ahead(optional::write_ahead, lines)};
}

// channels, columns, rows: those of one task; vectors along a row take all of the first two
void add_tile_choices(int64_t channels, int columns, int64_t rows, Choices &choices) {
  choices.push_back(count("channels", channels, 4096));
  choices.push_back(count("columns", columns, 4096));
  choices.push_back(count("rows", rows, 256));
}

// keys:      compare f32 and f64 as integers
// pad_rows:  copy x's rows to a buffer with padded ends, where vectors run along them
// separable: store each row's winners, for the windows below to use again
void add_search_choices(const Layer &layer, Choices &choices) {
  const bool has_ends = layer.along_row && layer.width.has_border();
  choices.push_back(flag("keys", false));
  choices.push_back(flag("pad_rows", has_ends, layer.can_buffer_rows()));
  choices.push_back(
      flag(optional::separable.name, layer.searches_by_rows(), layer.can_buffer_rows()));
}

// A tile's columns and rows count windows.
// planes:   if above 1, a vector holds that many planes instead, for want of a row to run along
// prefetch: how many cache lines ahead of y's progress x is prefetched
Choices winners_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool is_separable = layer.searches_by_rows();
  const bool shares_rows = coverage(layer.height) > 1;
  const bool is_narrow = layer.width.output < 4 && !layer.width.is_open(AxisField::output) &&
                         !layer.width.has_border() && !is_separable;
  // Halide takes a row apart with shuffles only if a vector has more lanes than the stride.
  const bool has_short_stride = layer.along_row && layer.width.window.stride < layer.lanes;

  const bool fills_lines = layer.along_row ? has_whole_vectors(problem, layer.width.output) &&
                                                 has_short_stride && !is_narrow
                                           : has_whole_lines(problem) && !is_separable;
  const bool streams =
      is_worth_streaming(problem, target) && fills_lines && element_bytes(problem.op.type) >= 4;
  int lanes = has_short_stride ? layer.lanes : layer.step();
  if (streams && layer.along_row) lanes = lanes_to_stream_row(problem);

  Choices choices = vector_choices(layer, lanes, 3 * layer.taps());
  add_tile_choices(layer.channel_tile(layer.height.overlap() >= 3 ? 64 : 1024),
                   is_separable ? 32 : 1024,
                   is_separable && !shares_rows ? 1 : int64_t{8} * coverage(layer.height), choices);
  add_search_choices(layer, choices);
  choices.push_back(count("planes", is_narrow ? layer.lanes : 1,
                          has_pixels(layer) ? 1 : std::min(layer.planes, 32)));
  choices.push_back(lines_ahead(
      optional::prefetch, layer.along_row && layer.machine.has(Ability::prefetches) ? 64 : 0));
  choices.push_back(stream_choice(target, streams));
  choices.front().role = Choice::Role::batch;  // `lanes` follows `stream`
  return choices;
}

// Whether a gather would write each line of dx at once, as streaming needs.
bool gather_fills_lines(const Problem &problem, const Layer &layer) {
  const int line = cache_line_bytes / element_bytes(problem.op.type);
  const bool overlaps = coverage(layer) > 1;
  if (line > 32) return false;
  if (!layer.along_row) {
    // With two stores to a line, overlapping maxima stream at half the speed of plain stores.
    const bool is_slow =
        problem.op.has(Trait::selects) && overlaps && layer.machine.vector_bytes < cache_line_bytes;
    return has_whole_lines(problem) && !is_slow;
  }
  const int width = layer.width.input;
  if (!has_whole_vectors(problem, width) || width % phase_count(layer.width) != 0) return false;
  // A few rows can be filled by turns, if they share no line.
  return !overlaps ||
         (width % line == 0 && !has_open_rows(problem) && phase_count(layer.height) <= 4);
}

// A tile's columns and rows count strides.
// buffer:             work out each window's handout once for a task, and not at each use
// phases_w, phases_h: write out a stride's elements, which makes their tap numbers constants
// interleave:         along a row, give each phase vectors of its own; otherwise a vector holds
//                     neighbouring elements, and repeats each handout across a stride
// separable:          for avg and subsample, sum down the columns and then along the rows, or with
//                     2, the other way round
// whole_strides:      serve only open extents that are a whole number of strides
// sum_lanes:          the vectors of dweight and dbias
Choices gather_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool is_max = problem.op.has(Trait::selects);
  const bool is_separable = has_equal_shares(problem) && coverage(layer.height) > 1;
  const bool can_spread_rows = has_equal_shares(problem) && layer.width.adaptive;
  const bool spreads_rows = can_spread_rows && layer.along_row && !layer.height.is_trivial();
  const bool can_phase_w = layer.can_phase_width();
  const bool can_phase_h = phase_count(layer.height) <= 8;
  const int across = can_phase_w ? phase_count(layer.width) : 1;
  const int64_t windows = is_separable ? coverage(layer.width) : coverage(layer);
  const int64_t row_terms = across * std::min<int64_t>(windows, most_unrolled_terms);
  const int64_t step_terms =
      row_terms * phase_count(layer.height) * (layer.along_row ? layer.channels : 1);
  const bool streams = is_worth_streaming(problem, target) && gather_fills_lines(problem, layer);
  // Lines are best streamed in order. Only windows that overlap gain more from sharing their rows.
  const bool goes_row_by_row = streams && layer.along_row && coverage(layer) == 1;
  const bool phases_h =
      can_phase_h && !is_separable && !goes_row_by_row && step_terms <= 2 * most_unrolled_terms;
  const int down = phases_h ? phase_count(layer.height) : 1;

  bool can_end_whole = false;
  bool ends_whole = true;
  for (const AxisGeometry &axis : spatial_axes(layer)) {
    if (!has_open_phase(axis)) continue;
    can_end_whole = true;
    ends_whole = ends_whole && axis.input % axis.window.stride == 0;
  }

  // Decoding an index is dear enough to do only once, in whole vectors.
  const bool overhangs = window_overhang(layer.width, ends_whole).any();
  const bool has_odd_end = overhangs || window_overhang(layer.height, ends_whole).any();
  // A long stride repeats one element of dy across a vector, but only if that is read directly.
  const bool repeats_dy = layer.along_row && !can_phase_w && has_equal_shares(problem);
  const bool is_buffered =
      (!repeats_dy && (coverage(layer) > 1 || (layer.along_row && overhangs))) ||
      finds_winners_again(problem) ||
      (is_max && (layer.along_row || has_odd_end || layer.taps() > int64_t{across} * down));
  // Repeating shuffles the handouts once for all a stride's rows, and leaves x as it lies.
  // Interleaving shuffles only the sums, and cheaply if there are two or four.
  const bool shuffles_more_in =
      is_max && problem.op.max_grad == MaxGrad::first && down < 4 && !goes_row_by_row;
  // Only interleaved vectors stay whole where their phase is known at run time alone.
  const bool has_known_phase =
      !layer.width.is_open() || (has_open_phase(layer.width) && ends_whole);
  const bool interleaves = has_pixels(layer) || (coverage(layer.width) > 1 && across <= 4) ||
                           (shuffles_more_in && (across == 2 || across == 4)) ||
                           (!has_known_phase && across < layer.lanes);

  const int line = cache_line_bytes / element_bytes(problem.op.type);
  int lanes = streams && !layer.along_row ? line : layer.step();
  if (streams && layer.along_row) lanes = std::min(lanes, lanes_to_stream_row(problem));

  Choices choices = vector_choices(layer, lanes, row_terms * down);
  // Tiles that overlap work out the handouts of a few rows twice, so they are taller.
  const int64_t rows = int64_t{layer.along_row ? 8 : 4} * coverage(layer.height);
  const int64_t most_channels = largest_buffer / 16 / layer.all_windows();
  add_tile_choices(
      std::min(round_up(layer.channel_tile(is_buffered && !is_separable ? 128 : 512), lanes),
               most_channels),
      is_buffered ? 64 : 1024,
      spreads_rows   ? 64
      : is_separable ? 4
                     : rows,
      choices);
  Choice buffer = flag("buffer", is_buffered, layer.can_buffer_rows() && most_channels > 0);
  // Otherwise each element would search its whole window, however large.
  if (finds_winners_again(problem) && layer.has_open_taps()) buffer.lowest = buffer.highest;
  choices.push_back(buffer);
  if (can_end_whole) choices.push_back(flag(optional::whole_strides.name, ends_whole));
  choices.push_back(flag("phases_w", true, can_phase_w));
  choices.push_back(flag("phases_h", phases_h, can_phase_h));
  choices.push_back(flag("interleave", interleaves));
  choices.push_back(stream_choice(target, streams));
  for (Choice &choice : choices) {
    const std::string_view name = choice.name;
    const bool follows_stream = name == "lanes" || name == "channels" || name == "phases_h";
    if (follows_stream) choice.role = Choice::Role::batch;
  }
  if (finds_winners_again(problem)) add_search_choices(layer, choices);
  if (has_equal_shares(problem)) {
    choices.push_back({optional::separable.name,
                       spreads_rows   ? 2
                       : is_separable ? 1
                                      : 0,
                       0, can_spread_rows ? 2 : 1});
  }
  if (problem.op.has(Trait::weighted)) choices.push_back(count("sum_lanes", layer.step(), 32));
  return choices;
}

bool can_scatter(const Problem &problem, Target target) {
  const Op &op = problem.op;
  if (is_gpu(target) || !is_window_gradient(problem) || problem.strided) return false;
  // Its sums are single chains, which must stay within their error bound.
  const Layer layer(problem, target);
  if (layer.has_open_pixels() && layer.pixels() > largest_open_plane) return false;
  return op.has(Trait::selects) && op.max_grad == MaxGrad::first &&
         coverage(layer) <= longest_scatter_chain &&
         layer.pixels() * std::min(layer.channels, 8) <= largest_buffer;
}

// A gather tests every window at an element, a vector at a time. A scatter makes one scalar
// addition for each window, which costs about as much as two tests.
bool prefers_scatter(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  // Along a row, each test also loads across two cache lines, so wider vectors gain nothing.
  const int lanes = layer.along_row ? std::min(layer.lanes, 8) : layer.lanes;
  // Windows that far apart leave most of dx zero, and a gather would divide for each element.
  if (!layer.can_phase_width()) return true;
  // A gather does not write out the slices of a stride, so its tests cost twice as much there.
  const int64_t tests = coverage(layer) * (coverage(layer.depth) > 1 ? 2 : 1);
  if (!layer.depth.is_trivial() && tests >= int64_t{2} * lanes) return true;
  return tests > int64_t{2} * lanes || (layer.along_row && layer.width.adaptive);
}

// channels, planes: those of one task
Choices scatter_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool is_small = layer.pixels() * 32 <= layer.machine.l2_bytes;
  const bool has_few_pixels = layer.pixels() <= 1024 && !has_open_images(problem);
  Choices choices = vector_choices(layer, layer.step(), 32);
  choices.push_back(count("channels", layer.channel_tile(has_few_pixels ? 32 : 16),
                          std::min<int64_t>(largest_buffer / layer.pixels(), 64)));
  choices.push_back(
      count("planes", has_pixels(layer) ? 1 : 4, is_small ? std::min(layer.planes, 8) : 1));
  if (finds_winners_again(problem)) add_search_choices(layer, choices);
  return choices;
}

bool can_scatter_in_tiles(const Problem &problem, Target target) {
  const Op &op = problem.op;
  if (is_gpu(target) || !is_window_gradient(problem) || !op.indices.present) return false;
  const WindowGeometry geometry = window_geometry(problem);
  // A narrower type's long sums are made in f64, but f64 itself has nothing wider.
  return !op.adaptive && !geometry.has_open_taps() && geometry.width.window.span() <= 1 << 14 &&
         (op.type != DataType::f64 || coverage(geometry) <= longest_scatter_chain);
}

// `scatter` has less to work out, but it keeps whole planes.
bool prefers_scatter_in_tiles(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool has_small_planes =
      !layer.has_open_pixels() && layer.pixels() * std::min(layer.channels, 16) <= 1 << 17;
  return prefers_scatter(problem, target) && !(has_small_planes && can_scatter(problem, target));
}

// tile_kb: the size of a task's sums
Choices scatter_tiles_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const int lanes = layer.machine.vector_bytes / 4;
  const bool can_run_along = !layer.has_open_channels && layer.channels <= 64;
  const bool along_row = can_run_along && layer.channels < lanes && layer.width.output > 1;
  return {
      count("lanes",
            fitting_lanes(along_row ? layer.width.output * int64_t{layer.channels} : layer.channels,
                          lanes),
            32),
      flag("along_row", along_row, can_run_along),
      {"tile_kb", 3584, 64, 3584, Choice::Role::neutral}};
}

// lanes:      of the vectors that clear y, fetch dx and check the indices
// unroll:     going forward, the most elements of x that one step stores
// read_ahead: as above
Choices unpool_choices(const Problem &problem, Target target) {
  return {count("lanes", training_lanes(problem, target), 32), count("unroll", 4, 16),
          lines_ahead(optional::read_ahead, machine_of(target).has(Ability::prefetches) ? 32 : 0)};
}

}  // namespace

Rules winners_rules() {
  return {[](const Problem &problem, Target target) {
            return !is_gpu(target) && writes_window_indices(problem);
          },
          nullptr, winners_choices, OpenImages::all};
}

Rules scatter_tiles_rules() {
  return {can_scatter_in_tiles, prefers_scatter_in_tiles, scatter_tiles_choices, OpenImages::some};
}

Rules scatter_rules() {
  return {can_scatter, prefers_scatter, scatter_choices, OpenImages::some};
}

Rules gather_rules() {
  return {[](const Problem &problem, Target target) {
            return !is_gpu(target) && is_window_gradient(problem) && !has_margins(problem);
          },
          nullptr, gather_choices, OpenImages::all};
}

// lanes: the adjacent channels in a vector
Rules margin_gather_rules() {
  return {[](const Problem &problem, Target target) {
            return !is_gpu(target) && is_window_gradient(problem) && has_margins(problem);
          },
          nullptr,
          [](const Problem &problem, Target target) -> Choices {
            const int64_t channels = adjacent_channels(problem);
            return {count("lanes", fitting_lanes(channels, 2 * training_lanes(problem, target)),
                          std::min<int64_t>(channels, 32))};
          },
          OpenImages::all};
}

Rules unpool_rules() {
  return {[](const Problem &problem, Target target) {
            return !is_gpu(target) && problem.op.has(Trait::expands);
          },
          nullptr, unpool_choices, OpenImages::all};
}

}  // namespace poolgen::core
