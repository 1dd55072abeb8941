#include "schedules/window/margins.h"

#include <cmath>

#include "runtime/problem/extents.h"

namespace poolgen::core {
namespace {

bool is_open(const Problem &problem, int axis, AxisField field) {
  return is_run_time(problem, axis_slot(axis, field));
}

// Whether such taps could as well be left out.
bool is_neutral_constant(const Op &op) {
  if (op.pass == Pass::backward) return true;
  if (!op.has(Trait::selects)) return op.pad_value == op.quantisation.in_zero;
  const bool is_least = op.has(Trait::takes_least);
  if (!is_quantised(op.type)) return op.pad_value == (is_least ? HUGE_VAL : -HUGE_VAL);
  return !op.pre.is_given() &&
         op.pad_value == (is_least ? highest_code(op.type) : lowest_code(op.type));
}

// A mirror brings no tap farther from the middle of its window, if that middle is inside x.
bool repeats_own_taps(PadMode mode, const WindowAxis &window) {
  const int pad = std::max(window.pad_before, window.pad_after);
  return mode == PadMode::edge || (mode == PadMode::reflect && 2 * pad < window.size) ||
         (mode == PadMode::symmetric && 2 * pad <= window.size);
}

bool is_like_plain_padding(const Problem &problem, int axis) {
  const Op &op = problem.op;
  const WindowAxis &window = op.window[axis];
  if (is_open(problem, axis, AxisField::size) || is_open(problem, axis, AxisField::dilation) ||
      is_open(problem, axis, AxisField::pad_before) || op.rounding != Rounding::floor ||
      window.dilation != 1 || std::max(window.pad_before, window.pad_after) >= window.size) {
    return false;
  }
  if (op.pad_mode == PadMode::constant) return is_neutral_constant(op);
  return (op.has(Trait::selects) || op.pass == Pass::backward) &&
         repeats_own_taps(op.pad_mode, window);
}

}  // namespace

bool is_padded(const Problem &problem, int axis) {
  const WindowAxis &window = problem.op.window[axis];
  return window.pad_before > 0 || window.pad_after > 0 ||
         is_open(problem, axis, AxisField::pad_before);
}

bool has_margins(const Problem &problem) {
  for (int axis = 0; axis < problem.shape.rank && problem.op.pad_mode != PadMode::none; ++axis) {
    if (is_padded(problem, axis) && !is_like_plain_padding(problem, axis)) return true;
  }
  return false;
}

}  // namespace poolgen::core
