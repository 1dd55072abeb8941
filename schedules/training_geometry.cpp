#include "schedules/training_geometry.h"

#include <algorithm>
#include <numeric>

#include "schedules/machine.h"

namespace poolgen::core {

int coverage(const AxisGeometry &axis) {
  if (axis.adaptive) {
    const int latest_start = axis.input - std::gcd(axis.input, axis.output);
    return static_cast<int>(ceil_div(int64_t{axis.output} + latest_start, axis.input));
  }
  const WindowAxis &window = axis.window;
  const int tap_step = window.stride / std::gcd(window.stride, window.dilation);
  return static_cast<int>(std::min<int64_t>(ceil_div(window.size, tap_step), axis.output));
}

int64_t coverage(const WindowGeometry &geometry) {
  return int64_t{coverage(geometry.width)} * coverage(geometry.height) * coverage(geometry.depth);
}

int phase_count(const AxisGeometry &axis) {
  if (axis.adaptive || coverage(axis) == axis.output || axis.window.stride > axis.input) return 1;
  return axis.window.stride;
}

Overhang tap_overhang(const AxisGeometry &axis) {
  return {axis.window.pad_before, static_cast<int>(axis.overrun(axis.output))};
}

Overhang window_overhang(const AxisGeometry &axis) {
  if (axis.adaptive || coverage(axis) == axis.output) return {};
  const WindowAxis &window = axis.window;
  const int64_t before = window.dilation == 1
                             ? coverage(axis) - 1 - window.pad_before / window.stride
                             : ceil_div(window.span() - 1 - window.pad_before, window.stride);
  const int last = (axis.input - 1 + window.pad_before) / window.stride;
  return {static_cast<int>(std::max<int64_t>(before, 0)), std::max(last + 1 - axis.output, 0)};
}

WindowGeometry unpool_geometry(const Problem &problem) {
  WindowGeometry geometry = window_geometry(problem);
  for (AxisGeometry *axis : {&geometry.width, &geometry.height, &geometry.depth}) {
    std::swap(axis->input, axis->output);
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
    distance = std::min<int64_t>(distance * axis.input + axis.window.span() - 1, max_count);
  }
  if (indices.scope == IndexScope::window) distance = geometry.taps() - 1;
  const int bytes = distance <= UINT8_MAX ? 1 : distance <= UINT16_MAX ? 2 : 4;
  return std::max(bytes, element_bytes(problem.op.type));
}

}  // namespace poolgen::core
