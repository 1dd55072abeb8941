// Decides whether a kernel serves a problem: fills the kernel's `?`s from the problem, normalises
// the result, and compares the two canonical lines.
#include <algorithm>
#include <cstring>

#include "runtime/problem/open_problem.h"
#include "runtime/problem/stages.h"

namespace poolgen::core {
namespace {

// The normal form forgets how a window's end was written, so each way has to be tried.
struct Spelling {
  Rounding rounding;
  bool pads_overhang;  // or leaves it to the rounding, where it does not count in a divisor
  bool long_stride;    // for an axis with a single window
};

bool has_all(const Problem &problem, bool OpenAxis::*field) {
  const auto *const axes = problem.open.axes.begin();
  return std::all_of(axes, axes + problem.shape.rank,
                     [&](const OpenAxis &axis) { return axis.*field; });
}

// A quick test that passes every kernel that serves, and none that fixes a number which is open.
bool may_serve(const Problem &compiled, const Problem &wanted) {
  if (compiled.op.kind != wanted.op.kind || compiled.op.layout != wanted.op.layout ||
      compiled.shape.rank != wanted.shape.rank || compiled.shape.levels != wanted.shape.levels ||
      (wanted.strided && !compiled.strided)) {
    return false;
  }
  const Unknowns offered = unknowns_of(compiled);
  for (const Unknown &unknown : unknowns_of(wanted)) {
    const auto same_slot = [&](const Unknown &other) { return other.slot == unknown.slot; };
    if (std::none_of(offered.begin(), offered.end(), same_slot)) return false;
  }
  return true;
}

void fill_axis(const Problem &wanted, int axis, const Spelling &spelling, Problem &filled) {
  const OpenAxis &open = filled.open.axes[axis];
  const WindowAxis &given = wanted.op.window[axis];
  const int64_t input = wanted.shape.spatial[axis];
  WindowAxis &window = filled.op.window[axis];
  if (open.input) {
    filled.shape.spatial[axis] = input;
    for (int level = 0; level < wanted.shape.levels && axis < 2; ++level)
      filled.shape.level_extents[level][axis] = wanted.shape.level_extents[level][axis];
  }
  if (open.output) filled.op.output[axis] = wanted.op.output[axis];
  if (open.size) window.size = given.size;
  if (open.dilation) window.dilation = given.dilation;
  if (open.pads) {
    window.pad_before = given.pad_before;
    window.pad_after = spelling.pads_overhang ? given.pad_after : 0;
  }
  if (open.stride) {
    const int64_t past_all = std::max(input + window.pad_before + window.pad_after, window.span());
    const bool lengthens = spelling.long_stride && output_extent(wanted, axis) == 1;
    window.stride = lengthens ? static_cast<int>(std::min(past_all, max_extent)) : given.stride;
  }
}

// `compiled` with the numbers of `wanted`, and still with its own `?`s marked.
Problem filled_from(const Problem &compiled, const Problem &wanted, const Spelling &spelling) {
  Problem filled = compiled;
  if (compiled.open.batch) filled.shape.batch = wanted.shape.batch;
  if (compiled.open.channels) filled.shape.channels = wanted.shape.channels;
  for (int axis = 0; axis < wanted.shape.rank; ++axis) fill_axis(wanted, axis, spelling, filled);
  // The caller applies the rules, so a kernel that is told their results need not know them.
  if (has_all(compiled, &OpenAxis::pads)) {
    filled.open.same = wanted.open.same;
    const auto is_dense = [](const WindowAxis &window) { return window.dilation == 1; };
    filled.open.global = wanted.open.global && has_all(compiled, &OpenAxis::size) &&
                         has_all(compiled, &OpenAxis::stride) &&
                         std::all_of(filled.op.window.begin(), filled.op.window.end(), is_dense);
  }
  if (has_all(compiled, &OpenAxis::output) && wanted.open.unpools_by_window) {
    const bool decodes_by_window = has_window(compiled.op);
    for (int axis = 0; axis < wanted.shape.rank; ++axis) {
      WindowAxis &window = filled.op.window[axis];
      if (!decodes_by_window) window = wanted.op.window[axis];
      window.pad_after = wanted.op.window[axis].pad_after;
    }
    filled.open.unpools_by_window = true;
  }
  apply_rules(filled);
  return filled;
}

// Only an axis with open pads copes with windows that the kernel's own rounding would not give.
bool change_rounding(Problem &filled, const Problem &wanted, Rounding rounding) {
  if (rounding == filled.op.rounding) return true;
  const Problem before = filled;
  filled.op.rounding = rounding;
  for (int axis = 0; axis < filled.shape.rank; ++axis) {
    if (filled.open.axes[axis].pads) continue;
    if (is_run_time(wanted, axis_slot(axis, AxisField::output)) ||
        output_extent(filled, axis) != output_extent(before, axis)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool serves(const Problem &compiled, const Problem &wanted, ExtentValues &extents) {
  if (!may_serve(compiled, wanted)) return false;
  const ProblemLine line = format_problem(wanted);
  const auto serves_as = [&](const Spelling &spelling) {
    Problem filled = filled_from(compiled, wanted, spelling);
    ProblemError error;
    if (!change_rounding(filled, wanted, spelling.rounding) ||
        !check_limits(Settings(), filled, error)) {
      return false;
    }
    Problem closed = filled;
    closed.open.batch = wanted.open.batch;
    closed.open.channels = wanted.open.channels;
    closed.open.axes = wanted.open.axes;
    closed.strided = wanted.strided;
    normalise(closed);
    if (std::strcmp(format_problem(closed).data(), line.data()) != 0) return false;
    extents = extent_values(filled, 0);
    return true;
  };

  if (serves_as({compiled.op.rounding, true, false})) return true;
  const auto has_choice = [](const OpenAxis &axis) { return axis.pads || axis.stride; };
  if (std::none_of(compiled.open.axes.begin(), compiled.open.axes.end(), has_choice)) return false;
  for (const bool long_stride : {false, true}) {
    for (const bool pads_overhang : {true, false}) {
      for (const Rounding rounding : {Rounding::floor, Rounding::ceil, Rounding::ceil_keep}) {
        if (serves_as({rounding, pads_overhang, long_stride})) return true;
      }
    }
  }
  return false;
}

}  // namespace poolgen::core
