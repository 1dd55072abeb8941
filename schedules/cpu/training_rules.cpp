#include "schedules/cpu/training_rules.h"

#include <algorithm>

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
        real_lanes(machine.vector_bytes / std::max(element_bytes(problem.op.type), 4)),
        along_row(channels == 1) {}

  bool can_buffer_rows() const {
    return (width.input + 2 * width.window.span() + width.output) * channels < longest_buffered_row;
  }

  Machine machine;
  int real_lanes;
  bool along_row;  // whether vectors run along the rows, for want of adjacent channels
};

Choice flag(const char *name, bool value, bool allowed = true) {
  return {name, value ? 1 : 0, 0, allowed ? 1 : 0};
}

Choice count(const char *name, int64_t value, int highest) {
  return {name, static_cast<int>(std::clamp<int64_t>(value, 1, highest)), 1, highest};
}

// keys:      compare f32 and f64 as integers
// pad_rows:  copy x's rows to a buffer with padded ends, where vectors run along them
// separable: store each row's winners, for the windows below to use again
void add_search_choices(const Layer &layer, Choices &choices) {
  choices.push_back(flag("keys", false));
  choices.push_back(
      flag("pad_rows", layer.width.has_border(), layer.along_row && layer.can_buffer_rows()));
  choices.push_back(flag("separable", layer.height.overlap() >= 3, layer.can_buffer_rows()));
}

// rows, columns: the windows of one task
Choices winners_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  Choices choices = {count("lanes", layer.machine.vector_bytes / winner_bytes(problem), 64),
                     count("rows", 8 * layer.height.overlap(), 256)};
  if (!layer.along_row) choices.push_back(count("columns", 4096 / layer.channels, 4096));
  add_search_choices(layer, choices);
  return choices;
}

// rows, columns:      the strides of dx in one task
// buffer:             work out each window's handout once for a task, and not at each use
// phases_w, phases_h: write out a stride's elements, which makes their tap numbers constants
// repeat:             along a row, repeat each handout across its phases' lanes; otherwise compute
//                     each phase in vectors of its own, and interleave them
// sum_lanes:          the vectors of dweight and dbias
Choices gather_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const int across = phase_count(layer.width);
  const int down = phase_count(layer.height);
  const bool can_phase_w = across <= (layer.along_row ? 64 : 16);
  const bool is_worth_buffering = coverage(layer) > 1 || finds_winners_again(problem) ||
                                  (layer.along_row && window_overhang(layer.width).any());
  Choices choices = {
      count("lanes", layer.real_lanes, 64), count("rows", 8 * coverage(layer.height), 256),
      flag("buffer", is_worth_buffering, layer.can_buffer_rows()),
      flag("phases_w", true, can_phase_w),
      flag("phases_h", across * down * coverage(layer) <= 2 * most_unrolled_terms, down <= 8)};
  choices.push_back(layer.along_row ? flag("repeat", coverage(layer.width) == 1)
                                    : count("columns", 4096 / layer.channels, 4096));
  if (finds_winners_again(problem)) add_search_choices(layer, choices);
  if (problem.op.kind == Kind::subsample)
    choices.push_back(count("sum_lanes", layer.real_lanes, 64));
  return choices;
}

// channels: the adjacent channels of one task
Choices scatter_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  Choices choices = {count("lanes", layer.real_lanes, 64), count("channels", 16, 256)};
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
  return {
      "scatter",
      [](const Problem &problem, Target target) {
        const Op &op = problem.op;
        if (is_gpu(target) || !is_window_gradient(problem)) return false;
        // Its sums are single chains, which must stay within their error bound.
        const Layer layer(problem, target);
        return op.kind == Kind::max && op.max_grad == MaxGrad::first && coverage(layer) <= 2048 &&
               layer.pixels() <= longest_buffered_row;
      },
      [](const Problem &problem, Target target) { return coverage(Layer(problem, target)) > 16; },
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
            return {count("lanes", Layer(problem, target).real_lanes, 64)};
          }};
}

}  // namespace poolgen::core
