#include "schedules/window_geometry.h"

#include <algorithm>
#include <numeric>

#include "schedules/machine.h"

namespace poolgen::core {

namespace {

AxisGeometry axis_geometry(const Problem &problem, int axis) {
  if (axis < 0) return {};
  AxisGeometry geometry;
  geometry.input = static_cast<int>(problem.shape.spatial[axis]);
  geometry.output = static_cast<int>(output_extent(problem, axis));
  if (!problem.op.adaptive) {
    geometry.window = problem.op.window[axis];
    return geometry;
  }
  // Window starts fall on multiples of gcd / output, so the latest is that much short of a whole.
  const int latest_start = geometry.output - std::gcd(geometry.input, geometry.output);
  geometry.window.size =
      static_cast<int>(ceil_div(int64_t{geometry.input} + latest_start, geometry.output));
  geometry.adaptive = geometry.input % geometry.output != 0;
  if (!geometry.adaptive) geometry.window.stride = geometry.window.size;
  return geometry;
}

bool covers_input(const AxisGeometry &axis) {
  return axis.output == 1 && axis.window.size == axis.input && !axis.has_border();
}

}  // namespace

bool AxisGeometry::is_trivial() const {
  return window.size == 1 && window.stride == 1 && input == output && !adaptive;
}

int64_t AxisGeometry::overrun(int outputs) const {
  if (adaptive) return 0;
  const int64_t end = int64_t{outputs - 1} * window.stride - window.pad_before + window.span();
  return std::max<int64_t>(end - input, 0);
}

bool AxisGeometry::clamping_stays_inside() const {
  return adaptive || (window.dilation == 1 && overrun(output) < window.size);
}

int AxisGeometry::overlap() const {
  if (adaptive || window.dilation != 1) return 1;
  return std::clamp(window.size / window.stride, 1, output);
}

int64_t WindowGeometry::taps() const {
  return int64_t{width.window.size} * height.window.size * depth.window.size;
}

bool WindowGeometry::is_global() const {
  return covers_input(width) && covers_input(height) && covers_input(depth);
}

bool WindowGeometry::can_fold_channels() const {
  const int64_t padded_row = (width.input + 2 * width.window.span()) * channels;
  return channels == 1 || (width.window.stride == 1 && !width.adaptive && padded_row < (1 << 30));
}

WindowGeometry window_geometry(const Problem &problem) {
  const int rank = problem.shape.rank;
  return {static_cast<int>(adjacent_channels(problem)), axis_geometry(problem, rank - 1),
          axis_geometry(problem, rank - 2), axis_geometry(problem, rank - 3),
          static_cast<int>(problem.shape.batch * planes_per_image(problem))};
}

WindowGeometry fold_channels(WindowGeometry geometry) {
  AxisGeometry &row = geometry.width;
  for (int *length : {&row.input, &row.output, &row.window.dilation, &row.window.pad_before,
                      &row.window.pad_after}) {
    *length *= geometry.channels;
  }
  geometry.channels = 1;
  return geometry;
}

}  // namespace poolgen::core
