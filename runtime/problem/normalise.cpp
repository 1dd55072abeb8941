// Rewrites a valid problem so that the spellings of one layer become one Problem, and so share one
// kernel and one tuning entry. Every rewrite keeps each window's taps, their numbers and its
// divisor.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "runtime/problem/extents.h"
#include "runtime/problem/stages.h"

namespace poolgen::core {
namespace {

void make_even_windows_ordinary(Problem &problem) {
  Op &op = problem.op;
  const Shape &shape = problem.shape;
  for (int axis = 0; axis < shape.rank; ++axis) {
    if (!is_even_adaptive(shape.spatial[axis], op.output[axis])) return;
  }
  for (int axis = 0; axis < shape.rank; ++axis) {
    WindowAxis &window = op.window[axis];
    window.stride = static_cast<int>(shape.spatial[axis] / op.output[axis]);
    window.size = window.stride + static_cast<int>(shape.spatial[axis] % op.output[axis]);
  }
  op.adaptive = false;
  op.output = {};
}

// How far the last of some windows extends past the input. Negative if it stops short.
int64_t reach_past_input(const Problem &problem, int axis, int64_t windows) {
  const WindowAxis &window = problem.op.window[axis];
  return (windows - 1) * window.stride + window.span() - window.pad_before -
         problem.shape.spatial[axis];
}

bool reaches_padding(const Problem &problem) {
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const WindowAxis &window = problem.op.window[axis];
    const int64_t reach = reach_past_input(problem, axis, output_extent(problem, axis));
    if (window.pad_before > 0 || (window.pad_after > 0 && reach > 0)) return true;
  }
  return false;
}

// Whether an axis gives so many windows under the problem's rounding. A single window's stride
// means nothing, so it becomes the plainest one that leaves no room for a second.
bool fit_stride(Problem &problem, int axis, int64_t windows) {
  if (windows > 1) return output_extent(problem, axis) == windows;
  WindowAxis &window = problem.op.window[axis];
  const int64_t input_end = window.pad_before + problem.shape.spatial[axis];
  const int64_t travel = input_end + window.pad_after - window.span();
  for (const int64_t stride : {int64_t{window.size}, std::abs(travel) + 1, input_end}) {
    window.stride = static_cast<int>(stride);
    if (output_extent(problem, axis) == 1) return true;
  }
  return false;
}

// Pads each end as far as the last window reaches, and keeps a ceiling only for what is left over.
void normalise_window_ends(Problem &problem, bool padding_counts) {
  Extents windows{};
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    WindowAxis &window = problem.op.window[axis];
    windows[axis] = output_extent(problem, axis);
    const int64_t most = padding_counts ? window.pad_after : window.span() - 1;
    const int64_t reach = reach_past_input(problem, axis, windows[axis]);
    window.pad_after = static_cast<int>(std::clamp<int64_t>(reach, 0, most));
  }
  for (const Rounding rounding : {Rounding::floor, Rounding::ceil, Rounding::ceil_keep}) {
    problem.op.rounding = rounding;
    int axis = 0;
    while (axis < problem.shape.rank && fit_stride(problem, axis, windows[axis])) ++axis;
    if (axis == problem.shape.rank) return;
  }
}

void normalise_sliding_window(Problem &problem) {
  Op &op = problem.op;
  const bool plain_lp_sum = op.has(Trait::powers) && op.lp.scale == LpScale::sum;
  const bool divides = op.has(Trait::averages) || (op.has(Trait::powers) && !plain_lp_sum);
  if (op.pad_mode != PadMode::none) {
    normalise_window_ends(problem, true);
    if (!reaches_padding(problem)) op.pad_mode = PadMode::none;
  }

  // With no padding to count, the rules agree, and `valid` lets an overhang become a pad.
  if (op.divisor == Divisor::padded && !reaches_padding(problem)) op.divisor = Divisor::valid;
  normalise_window_ends(problem,
                        op.pad_mode != PadMode::none || (divides && op.divisor == Divisor::padded));

  // Without an overhang, `padded` divides every window by all of its taps.
  const bool no_overhang = op.rounding == Rounding::floor;
  const bool divides_by_all_taps = op.divisor == Divisor::fixed
                                       ? op.fixed_divisor == window_taps(problem)
                                       : !reaches_padding(problem);
  if (!divides || (no_overhang && divides_by_all_taps)) {
    op.divisor = Divisor::padded;
    op.fixed_divisor = 0;
  }
  if (plain_lp_sum && no_overhang) op.lp.scale = LpScale::kernel;
}

// Keeps only the rules whose results depend on a `?`. The others have left their numbers behind.
void drop_settled_rules(Problem &problem) {
  Open &open = problem.open;
  bool has_open_input = false;
  bool has_open_pads = false;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    has_open_input = has_open_input || open.axes[axis].input;
    has_open_pads = has_open_pads || is_run_time(problem, axis_slot(axis, AxisField::pad_before));
  }
  if (!has_open_input) open.global = open.unpools_by_window = false;
  if (!has_open_pads) open.same = Same::none;
}

void make_single_window_global(Problem &problem) {
  Op &op = problem.op;
  if (std::count(op.output.begin(), op.output.end(), 1) < problem.shape.rank) return;
  op.adaptive = false;
  op.output = {};
  problem.open.global = true;
  apply_rules(problem);
}

// The rewrites that hold whatever the `?`s turn out to be.
void normalise_open_window(Problem &problem) {
  Op &op = problem.op;
  bool has_unit_strides = true;
  bool is_padded = problem.open.same != Same::none;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const OpenAxis &open = problem.open.axes[axis];
    const WindowAxis &window = op.window[axis];
    has_unit_strides = has_unit_strides && !open.stride && window.stride == 1;
    is_padded = is_padded || open.pads || window.pad_before > 0 || window.pad_after > 0;
  }
  if (has_unit_strides) op.rounding = Rounding::floor;
  if (!is_padded) op.pad_mode = PadMode::none;
  const bool plain_lp_sum = op.has(Trait::powers) && op.lp.scale == LpScale::sum;
  if (plain_lp_sum || (op.divisor == Divisor::valid && !is_padded)) {
    op.divisor = Divisor::padded;
    op.fixed_divisor = 0;
  }
}

// y's size is already explicit, so the window is left only to decode indices.
void normalise_unpool_window(Problem &problem) {
  if (problem.open.unpools_by_window) return;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    WindowAxis &window = problem.op.window[axis];
    if (!has_window(problem.op)) window = {};
    const bool is_single = problem.shape.spatial[axis] == 1 && !problem.open.axes[axis].input;
    if (is_single) window.stride = window.size;
    window.pad_after = 0;
  }
}

void normalise_quantisation(Op &op) {
  Quantisation &quantisation = op.quantisation;
  if (quantisation.round == QuantRound::even_stored && quantisation.out_zero % 2 == 0) {
    quantisation.round = QuantRound::even;
  }
  // Expressions see real values, so the scales matter even where they are equal.
  if (quantisation.in_scale != quantisation.out_scale || is_fused(op)) return;
  quantisation.in_scale = quantisation.out_scale = 1;
  if (!op.has(Trait::selects)) return;
  quantisation.round = QuantRound::even;
  if (quantisation.in_zero == quantisation.out_zero) quantisation = {};
}

}  // namespace

void normalise(Problem &problem) {
  Op &op = problem.op;
  drop_settled_rules(problem);
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const OpenAxis &open = problem.open.axes[axis];
    if (op.window[axis].size == 1 && !open.size && !open.dilation) op.window[axis].dilation = 1;
  }
  if (op.pad_mode != PadMode::none && op.divisor == Divisor::valid) op.divisor = Divisor::padded;
  const bool is_fixed = !has_open_axes(problem);
  if (op.adaptive) {
    op.divisor = Divisor::padded;
    is_fixed ? make_even_windows_ordinary(problem) : make_single_window_global(problem);
  }
  if (op.has(Trait::expands)) {
    normalise_unpool_window(problem);
  } else if (has_window(op)) {
    is_fixed ? normalise_sliding_window(problem) : normalise_open_window(problem);
  }
  normalise_quantisation(op);
  if (op.pad_mode != PadMode::constant || op.pass == Pass::backward) op.pad_value = 0;

  const bool follows_indices = op.pass == Pass::backward && op.indices.present;
  if (is_quantised(pooled_type(op)) || follows_indices) op.nan = NanRule::propagate;
  if (problem.shape.rank == 1) op.indices.order = IndexOrder::row;
  if (std::fmod(op.lp.p, 2) == 0) op.lp.absolute = false;
}

}  // namespace poolgen::core
