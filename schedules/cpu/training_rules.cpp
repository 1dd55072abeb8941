#include "schedules/cpu/training_rules.h"

#include <algorithm>

#include "runtime/operands.h"
#include "schedules/machine.h"
#include "schedules/training_geometry.h"

namespace poolgen::core {

namespace {

using Choices = std::vector<Choice>;

// No buffer holds more elements than this in a row.
constexpr int64_t longest_buffered_row = 1 << 20;

// What the rules look at.
struct Layer : WindowGeometry {
  Layer(const Problem &problem, Target target)
      : WindowGeometry(window_geometry(problem)),
        machine(machine_of(target)),
        lanes(machine.vector_bytes / (writes_window_indices(problem)
                                          ? winner_bytes(problem)
                                          : std::max(element_bytes(problem.op.type), 4))),
        along_row(channels <= 3) {
    // Prefetching only costs time while the operands fit in the last cache.
    int64_t bytes = 0;
    for (const Operand &operand : operands_of(problem)) {
      bytes += element_count(operand, 0) * element_bytes(operand.type);
    }
    if (target != Target::arm_neon && bytes > (12 << 20)) lines_ahead = 32;
  }

  bool can_buffer_rows() const {
    return (width.input + 2 * width.window.span() + width.output) * channels < longest_buffered_row;
  }

  // Rows are worth storing if several windows use them, or if they keep x's reading in order.
  bool searches_by_rows() const {
    if (along_row) return coverage(height) > 1;
    return height.overlap() >= 3 || (taps() > most_unrolled_terms && height.window.size > 1);
  }

  // Equal tiles of whole vectors, each of about `most` channels.
  int64_t channel_tile(int most) const {
    return round_up(ceil_div(channels, ceil_div(channels, most)), lanes);
  }

  Machine machine;
  int lanes;
  bool along_row;
  int lines_ahead = 0;
};

Choice flag(const char *name, bool value, bool allowed = true) {
  return {name, value ? 1 : 0, 0, allowed ? 1 : 0};
}

Choice count(const char *name, int64_t value, int highest) {
  return {name, static_cast<int>(std::clamp<int64_t>(value, 1, highest)), 1, highest};
}

// lanes:     the pixels or adjacent channels in a vector
// along_row: vectors run along the rows, and hold all the adjacent channels of their pixels
// channels:  otherwise, the adjacent channels of one task
// unroll:    a row of at most this many vectors is written out; each takes `row_cost` terms
// read_ahead, write_ahead: how many cache lines ahead of each access its operand is prefetched
Choices vector_choices(const Layer &layer, int64_t channels, int most_channels, int64_t row_cost) {
  return {
      count("lanes", layer.lanes, 64),
      {"along_row", layer.along_row ? 1 : 0, layer.channels == 1 ? 1 : 0,
       layer.channels < 8 ? 1 : 0},
      count("channels", channels, most_channels),
      {"unroll", static_cast<int>(std::min<int64_t>(128 / (row_cost * layer.channels), 8)), 0, 16},
      {"read_ahead", layer.lines_ahead, 0, 4096},
      {"write_ahead", layer.lines_ahead, 0, 4096}};
}

// keys:      compare f32 and f64 as integers
// pad_rows:  copy x's rows to a buffer with padded ends, where vectors run along them
// separable: store each row's winners, for the windows below to use again
void add_search_choices(const Layer &layer, Choices &choices) {
  choices.insert(
      choices.end(),
      {flag("keys", false),
       flag("pad_rows", layer.along_row && layer.width.has_border(), layer.can_buffer_rows()),
       flag("separable", layer.searches_by_rows(), layer.can_buffer_rows())});
}

// rows, columns: the windows of one task; a vector along a row takes all its columns
// planes:        if above 1, a vector holds that many planes instead
// prefetch:      how many cache lines ahead x is fetched
Choices winners_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool is_separable = layer.searches_by_rows();
  const bool is_narrow =
      layer.channels == 1 && layer.width.output < 4 && !layer.width.has_border() && !is_separable;
  Choices choices = vector_choices(
      layer, layer.channel_tile(layer.height.overlap() >= 3 ? 64 : 1024), 4096, 3 * layer.taps());
  choices.insert(choices.end(),
                 {count("rows",
                        is_separable && !layer.along_row && coverage(layer.height) == 1
                            ? 1
                            : 8 * coverage(layer.height),
                        256),
                  count("columns", is_separable ? 32 : 1024, 4096),
                  count("planes", is_narrow ? layer.lanes : 1,
                        layer.channels == 1 ? std::min(layer.planes, 64) : 1),
                  {"prefetch", layer.along_row && target != Target::arm_neon ? 64 : 0, 0, 4096}});
  add_search_choices(layer, choices);
  return choices;
}

// rows, columns:      the strides of dx in one task; a vector along a row takes all its columns
// buffer:             work out each window's handout once for a task, and not at each use
// phases_w, phases_h: write out a stride's elements, which makes their tap numbers constants
// interleave:         along a row, give each phase vectors of its own; otherwise a vector holds
//                     neighbouring elements, and repeats each handout across a stride
// separable:          for avg and subsample, sum down the columns and then along the rows
// sum_lanes:          the vectors of dweight and dbias
Choices gather_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const int across = phase_count(layer.width);
  const int down = phase_count(layer.height);
  const bool can_phase_w = across <= (layer.channels == 1 ? 64 : 16);
  const bool is_separable = has_equal_shares(problem) && coverage(layer.height) > 1;
  const bool phases_h = !is_separable && across * down * coverage(layer) <= 2 * most_unrolled_terms;
  const bool follows_winners =
      problem.op.kind == Kind::max && problem.op.max_grad == MaxGrad::first;
  const bool is_buffered =
      coverage(layer) > 1 || finds_winners_again(problem) ||
      (layer.along_row && window_overhang(layer.width).any()) ||
      (problem.op.kind == Kind::max && (layer.along_row || layer.taps() > across * down));
  Choices choices = vector_choices(layer, layer.channel_tile(is_buffered ? 128 : 1024), 4096,
                                   int64_t{across} * (phases_h ? down : 1) *
                                       (is_separable ? coverage(layer.width) : coverage(layer)));
  choices.insert(
      choices.end(),
      {count("rows", is_separable ? 4 : 8 * coverage(layer.height), 256),
       count("columns", is_buffered ? 64 : 1024, 4096),
       flag("buffer", is_buffered, layer.can_buffer_rows()), flag("phases_w", true, can_phase_w),
       flag("phases_h", phases_h, down <= 8),
       flag("interleave", layer.channels > 1 || (across <= 4 && coverage(layer.width) > 1) ||
                              (follows_winners && across % 2 == 0 && across <= 4 && down < 4))});
  if (finds_winners_again(problem)) add_search_choices(layer, choices);
  if (has_equal_shares(problem)) choices.push_back(flag("separable", is_separable));
  if (problem.op.kind == Kind::subsample) choices.push_back(count("sum_lanes", layer.lanes, 64));
  return choices;
}

// planes: those of one task
Choices scatter_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool has_room = layer.pixels() * 16 <= layer.machine.l2_bytes / 2;
  Choices choices =
      vector_choices(layer, layer.channel_tile(layer.pixels() <= 1024 ? 32 : 16), 64, 32);
  choices.push_back(
      count("planes", layer.channels == 1 && has_room ? 4 : 1, std::min(layer.planes, 8)));
  if (finds_winners_again(problem)) add_search_choices(layer, choices);
  return choices;
}

}  // namespace

Algorithm winners_algorithm() {
  return {"winners",
          [](const Problem &problem, Target target) {
            return !is_gpu(target) && writes_window_indices(problem);
          },
          nullptr, winners_choices};
}

Algorithm scatter_algorithm() {
  return {"scatter",
          [](const Problem &problem, Target target) {
            const Op &op = problem.op;
            if (is_gpu(target) || !is_window_gradient(problem)) return false;
            // Its sums are single chains, which must stay within their error bound.
            const Layer layer(problem, target);
            return op.kind == Kind::max && op.max_grad == MaxGrad::first &&
                   coverage(layer) <= 2048 && layer.pixels() <= longest_buffered_row;
          },
          [](const Problem &problem, Target target) {
            const Layer layer(problem, target);
            // A gather tests every window at an element, a vector at a time. A scatter makes
            // one scalar addition for each window, which costs about as much as two tests.
            return coverage(layer) > 2 * layer.lanes || (layer.along_row && layer.width.adaptive);
          },
          scatter_choices};
}

Algorithm gather_algorithm() {
  return {"gather",
          [](const Problem &problem, Target target) {
            return !is_gpu(target) && is_window_gradient(problem);
          },
          nullptr, gather_choices};
}

Algorithm unpool_algorithm() {
  return {"unpool",
          [](const Problem &problem, Target target) {
            return !is_gpu(target) && problem.op.kind == Kind::unpool;
          },
          nullptr,
          [](const Problem &problem, Target target) -> Choices {
            return {count("lanes", Layer(problem, target).lanes, 64)};
          }};
}

}  // namespace poolgen::core
