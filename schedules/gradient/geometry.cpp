#include "schedules/gradient/geometry.h"

#include <algorithm>
#include <numeric>

#include "schedules/machine.h"

namespace poolgen::core {

int coverage(const AxisGeometry &axis) {
  if (axis.adaptive && axis.is_open()) {
    return axis.input < axis.output ? axis.output : std::min(axis.output, 2);
  }
  if (axis.adaptive) {
    const int latest_start = axis.input - std::gcd(axis.input, axis.output);
    return static_cast<int>(ceil_div(int64_t{axis.output} + latest_start, axis.input));
  }
  const WindowAxis &window = axis.window;
  const int tap_step = window.stride / std::gcd(window.stride, window.dilation);
  const int64_t windows = axis.is_open(AxisField::output) ? max_extent : axis.output;
  return static_cast<int>(std::min(ceil_div(window.size, tap_step), windows));
}

int64_t coverage(const WindowGeometry &geometry) {
  return int64_t{coverage(geometry.width)} * coverage(geometry.height) * coverage(geometry.depth);
}

bool visits_all_windows(const AxisGeometry &axis) {
  return !axis.is_open(AxisField::output) && coverage(axis) == axis.output;
}

int phase_count(const AxisGeometry &axis) {
  if (axis.adaptive || visits_all_windows(axis) || axis.window.stride > axis.input) return 1;
  return axis.window.stride;
}

bool has_open_phase(const AxisGeometry &axis) {
  return axis.is_open(AxisField::output) && !axis.is_open(AxisField::pad_before) &&
         axis.window.stride > 1 && axis.window.stride <= most_phases;
}

Overhang tap_overhang(const AxisGeometry &axis) {
  return {static_cast<int>(axis.underrun()), static_cast<int>(axis.overrun(axis.output))};
}

// Open pads are at their worst as 0, and a ceiling only adds windows.
Overhang window_overhang(const AxisGeometry &axis, bool whole_strides) {
  if (axis.adaptive || visits_all_windows(axis)) return {};
  WindowAxis window = axis.window;
  if (axis.is_open(AxisField::pad_before)) window.pad_before = window.pad_after = 0;
  const int stride = window.stride;
  const int64_t before = window.dilation == 1
                             ? coverage(axis) - 1 - window.pad_before / stride
                             : ceil_div(window.span() - 1 - window.pad_before, stride);
  int64_t after = (axis.input - 1 + window.pad_before) / stride + 1 - axis.output;
  if (axis.is_open()) {
    // How far past the last window's start the last element can lie, in whole strides.
    const int64_t beyond = window.span() - 1 - window.pad_after;
    const bool ends_stride = whole_strides && has_open_phase(axis);
    const int64_t phase = ends_stride ? (window.pad_before + stride - 1) % stride : 0;
    after = ceil_div(std::max<int64_t>(beyond - phase, 0), stride);
  }
  return {static_cast<int>(std::max<int64_t>(before, 0)),
          static_cast<int>(std::max<int64_t>(after, 0))};
}

WindowGeometry unpool_geometry(const Problem &problem) {
  WindowGeometry geometry = window_geometry(problem);
  for (AxisGeometry *axis : {&geometry.width, &geometry.height, &geometry.depth}) {
    std::swap(axis->input, axis->output);
    std::swap(axis->slots[static_cast<int>(AxisField::input)],
              axis->slots[static_cast<int>(AxisField::output)]);
  }
  return geometry;
}

int winner_bytes(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  const IndexOptions &indices = problem.op.indices;
  std::array<AxisGeometry, 3> axes = {geometry.depth, geometry.height, geometry.width};
  if (indices.order == IndexOrder::column) std::reverse(axes.begin(), axes.end());
  int64_t distance = 0;
  for (const AxisGeometry &axis : axes) {
    const int64_t input = axis.is_open() ? max_extent : axis.input;
    distance = std::min(distance * input + axis.window.span() - 1, max_count);
  }
  if (indices.scope == IndexScope::window) distance = geometry.taps() - 1;
  if (geometry.has_open_taps()) distance = max_count;
  const int bytes = distance <= UINT8_MAX ? 1 : distance <= UINT16_MAX ? 2 : 4;
  return std::max(bytes, element_bytes(problem.op.type));
}

int training_lanes(const Problem &problem, Target target) {
  const int bytes = writes_window_indices(problem) ? winner_bytes(problem)
                                                   : std::max(element_bytes(problem.op.type), 4);
  return machine_of(target).vector_bytes / bytes;
}

}  // namespace poolgen::core
