#include "schedules/stand_ins.h"

#include <algorithm>

#include "runtime/problem/extents.h"
#include "runtime/text/numbers.h"
#include "schedules/gpu/rules.h"
#include "schedules/machine.h"
#include "schedules/window/geometry.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

namespace {

// The input that gives so many outputs.
int64_t input_for(const Problem &problem, int axis, int64_t outputs) {
  const Op &op = problem.op;
  const WindowAxis &window = op.window[axis];
  if (op.adaptive) return outputs > 1 ? 2 * op.output[axis] + 1 : 1;
  if (problem.open.global || op.has(Trait::boxes) || op.has(Trait::expands)) return outputs;
  const int64_t padded = (outputs - 1) * window.stride + window.span();
  const int64_t least = std::max<int64_t>(padded - window.pad_before - window.pad_after, 1);
  // A whole number of strides is typical, and lets a GPU count on aligned rows.
  const bool has_slack = op.rounding == Rounding::floor && least <= outputs * window.stride;
  return has_slack ? std::min(outputs * window.stride, least + window.stride - 1) : least;
}

void resize_axis(Problem &problem, int axis, int64_t outputs) {
  Shape &shape = problem.shape;
  WindowAxis &window = problem.op.window[axis];
  if (problem.open.axes[axis].input) {
    shape.spatial[axis] = input_for(problem, axis, outputs);
    if (problem.open.global) window.size = static_cast<int>(shape.spatial[axis]);
    for (int level = 0; axis < 2 && level < shape.levels; ++level) {
      shape.level_extents[level][axis] = ceil_div(shape.spatial[axis], int64_t{1} << level);
    }
  }
  if (problem.op.has(Trait::expands) && is_run_time(problem, axis_slot(axis, AxisField::output))) {
    const int64_t padded = (shape.spatial[axis] - 1) * window.stride + window.span();
    problem.op.output[axis] = std::max<int64_t>(padded - window.pad_before - window.pad_after, 1);
  }
}

bool fits_in_32_bits(const Problem &problem) {
  const Operands operands = operands_of(problem);
  return std::all_of(operands.begin(), operands.end(),
                     [](const Operand &operand) { return element_count(operand, 1) < max_extent; });
}

}  // namespace

Problem one_image(Problem problem) {
  problem.shape.batch = 1;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    problem.open.axes[axis].pads = is_run_time(problem, axis_slot(axis, AxisField::pad_before));
  }
  problem.open.same = Same::none;
  if (!has_open_pads(problem) || problem.op.rounding != Rounding::floor) return problem;
  return with_rounding(problem, Rounding::ceil);
}

Problem with_rounding(Problem problem, Rounding rounding) {
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    if (is_run_time(problem, axis_slot(axis, AxisField::output))) continue;
    problem.op.output[axis] = output_extent(problem, axis);
  }
  problem.op.rounding = rounding;
  return problem;
}

Problem with_stand_ins(Problem problem, const StandIns &stand_ins) {
  const int rank = problem.shape.rank;
  if (problem.open.channels) {
    const int64_t block =
        problem.op.layout == Layout::channels_last ? 1 : adjacent_channels(problem);
    problem.shape.channels = round_up(stand_ins.channels, block);
  }
  for (int axis = 0; axis < rank; ++axis) {
    const int outer = axis == rank - 2 ? stand_ins.height : std::min(stand_ins.height, 4);
    resize_axis(problem, axis, axis == rank - 1 ? stand_ins.width : outer);
  }
  const auto [width, height, channels] = stand_ins;
  if (fits_in_32_bits(problem) || std::max({width, height, channels}) == 1) return problem;
  return with_stand_ins(problem, {(width + 1) / 2, (height + 1) / 2, (channels + 1) / 2});
}

Problem with_stride(Problem problem, int stride) {
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    OpenAxis &open = problem.open.axes[axis];
    if (open.stride) problem.op.window[axis].stride = stride;
    if (open.dilation) problem.op.window[axis].dilation = 1;
    open.stride = open.dilation = false;
  }
  return problem;
}

Problem with_window(Problem problem, int size) {
  const bool has_pads = size % 2 == 1 && size > problem.op.window[problem.shape.rank - 1].stride;
  // Open pads are compiled for a ceiling, whose last window may reach past the input.
  if (has_open_pads(problem) && !has_pads) problem.op.rounding = Rounding::floor;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    OpenAxis &open = problem.open.axes[axis];
    WindowAxis &window = problem.op.window[axis];
    if (open.size) window.size = size;
    if (open.pads && !has_pads) window.pad_before = window.pad_after = 0;
    open.pads = open.pads && has_pads;
    open.size = false;
  }
  return problem;
}

Problem with_channels(Problem problem, int channels) {
  problem.open.channels = false;
  problem.shape.channels = channels;
  return problem;
}

Problem with_input_as_output(Problem problem) {
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    if (problem.open.axes[axis].input) problem.shape.spatial[axis] = problem.op.output[axis];
    problem.open.axes[axis].input = false;
  }
  return problem;
}

Problem as_global(Problem problem) {
  problem.open.global = true;
  problem.op.rounding = Rounding::floor;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    problem.open.axes[axis] = {true};
    problem.op.window[axis] = {static_cast<int>(problem.shape.spatial[axis])};
  }
  return problem;
}

bool has_open_adjacent_channels(const Problem &problem) {
  return problem.open.channels && problem.op.layout == Layout::channels_last;
}

bool has_open_strides(const Problem &problem) {
  return std::any_of(problem.open.axes.begin(), problem.open.axes.end(),
                     [](const OpenAxis &axis) { return axis.stride || axis.dilation; });
}

bool has_valid_windows(const Problem &problem) {
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const WindowAxis &window = problem.op.window[axis];
    const bool fits_pads = problem.op.pad_mode != PadMode::none ||
                           std::max(window.pad_before, window.pad_after) < window.span();
    if (output_extent(problem, axis) < 1) return false;
    if (!fits_pads && !problem.open.axes[axis].size) return false;
  }
  return true;
}

std::vector<int> common_strides(const Problem &problem) {
  if (!has_open_strides(problem)) return {};
  const int width = problem.shape.rank - 1;
  const OpenAxis &open = problem.open.axes[width];
  std::vector<int> strides = {1};
  if (open.stride) strides.push_back(2);
  const int size = problem.op.window[width].size;
  if (open.stride && !open.size && (size == 3 || size == 4)) strides.push_back(size);
  return strides;
}

std::vector<int> common_windows(const Problem &problem) {
  const int width = problem.shape.rank - 1;
  for (int axis = 0; axis <= width; ++axis) {
    const OpenAxis &open = problem.open.axes[axis];
    if (!open.size || !open.input) return {};
  }
  const int stride = problem.op.window[width].stride;
  if (has_open_strides(problem) || stride > 4) return {};
  // A fixed pad is usually half of the window.
  const int pad = problem.open.axes[width].pads ? 0 : problem.op.window[width].pad_before;
  if (pad > 0) return {2 * pad + 1};
  if (stride == 2) return {2, 3};
  return {stride == 1 ? 3 : stride};
}

bool may_be_global(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  if (!is_window_reduction(problem) || problem.op.adaptive || problem.open.global ||
      problem.strided || geometry.has_margins() ||
      (geometry.taps() < 16 && !geometry.has_open_taps())) {
    return false;
  }
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const OpenAxis &open = problem.open.axes[axis];
    if (!open.input || (!open.pads && problem.op.window[axis].pad_before > 0)) return false;
  }
  return true;
}

// A sum over a whole plane is one loop until its length threatens its accuracy.
std::vector<Problem> global_sizes(const Problem &problem, Target target) {
  const int lanes = is_gpu(target) ? access_lanes(problem.op.type) : partial_lanes(problem, target);
  const bool goes_by_rows = problem.strided && !is_gpu(target);
  const int side =
      problem.shape.rank == 1 ? 1 << 17 : 1 << (goes_by_rows ? 10 : 18 / problem.shape.rank);
  const bool has_pixels = problem.op.layout != Layout::channels_first;
  const int channels = has_pixels ? 8 * lanes : is_gpu(target) ? 16 : lanes;
  std::vector<Problem> sizes = {with_stand_ins(problem, {32, 2, channels})};
  for (int width = std::min(lanes, 32) / 2; goes_by_rows && !has_pixels && width >= 4; width /= 2)
    sizes.push_back(with_stand_ins(problem, {width, 2, channels}));
  if (is_gpu(target) ||
      (!problem.op.has(Trait::selects) && !is_quantised(pooled_type(problem.op)))) {
    sizes.push_back(with_stand_ins(problem, {side, side, channels}));
  }
  if (problem.open.channels) {
    sizes.push_back(with_stand_ins(problem, {side, side, has_pixels ? lanes : 1}));
  }
  return sizes;
}

int64_t x_elements(const Problem &problem) {
  const Shape &shape = problem.shape;
  int64_t count = saturating_product(shape.batch, shape.channels);
  for (int axis = 0; axis < shape.rank; ++axis) {
    count = saturating_product(count, shape.spatial[axis]);
  }
  return count;
}

}  // namespace poolgen::core
