#include "schedules/window/geometry.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "schedules/machine.h"

namespace poolgen::core {

namespace {

// Makes the padding part of the input.
void add_margins(PadMode mode, AxisGeometry &axis) {
  const auto slot = [&](AxisField field) -> int & { return axis.slots[static_cast<int>(field)]; };
  axis.margins = {mode,
                  std::exchange(axis.window.pad_before, 0),
                  std::exchange(axis.window.pad_after, 0),
                  slot(AxisField::input),
                  std::exchange(slot(AxisField::pad_before), 0),
                  std::exchange(slot(AxisField::pad_after), 0)};
  axis.input += axis.margins.before + axis.margins.after;
  // The input is open if any of its three parts is. AxisNumbers adds them up.
  if (slot(AxisField::input) == 0) slot(AxisField::input) = axis.margins.before_slot;
}

AxisGeometry axis_geometry(const Problem &problem, int axis) {
  if (axis < 0) return {};
  AxisGeometry geometry;
  geometry.input = static_cast<int>(problem.shape.spatial[axis]);
  geometry.output = static_cast<int>(output_extent(problem, axis));
  geometry.rounding = problem.op.rounding;
  for (int field = 0; field < axis_fields; ++field) {
    const int slot = axis_slot(axis, static_cast<AxisField>(field));
    if (is_run_time(problem, slot)) geometry.slots[field] = slot;
  }
  if (problem.open.global) {
    geometry.slots[static_cast<int>(AxisField::size)] =
        geometry.slots[static_cast<int>(AxisField::input)];
  }
  if (!problem.op.adaptive) {
    geometry.window = problem.op.window[axis];
    const PadMode mode = problem.op.pad_mode;
    if (mode == PadMode::none || !is_padded(problem, axis)) return geometry;
    if (has_margins(problem)) {
      add_margins(mode, geometry);
    } else if (problem.op.pass == Pass::backward && mode != PadMode::constant) {
      geometry.repeats = mode;
    }
    return geometry;
  }
  // Window starts fall on multiples of gcd / output, so the latest is that much short of a whole.
  const int latest_start = geometry.output - std::gcd(geometry.input, geometry.output);
  geometry.window.size =
      static_cast<int>(ceil_div(int64_t{geometry.input} + latest_start, geometry.output));
  geometry.adaptive = geometry.input % geometry.output != 0 || geometry.is_open();
  if (!geometry.adaptive) geometry.window.stride = geometry.window.size;
  return geometry;
}

// Whether the window is the input, whatever that turns out to be.
bool follows_input(const AxisGeometry &axis) {
  return axis.is_open(AxisField::size) && axis.slots[static_cast<int>(AxisField::size)] ==
                                              axis.slots[static_cast<int>(AxisField::input)];
}

bool covers_input(const AxisGeometry &axis) {
  if (axis.is_open() || axis.has_margins()) return follows_input(axis);
  return axis.output == 1 && axis.window.size == axis.input && !axis.has_border();
}

}  // namespace

bool AxisGeometry::has_open_size() const {
  return is_open(adaptive ? AxisField::input : AxisField::size);
}

bool AxisGeometry::has_open_window() const {
  return has_open_size() || is_open(AxisField::stride) || is_open(AxisField::dilation);
}

AxisGeometry AxisGeometry::in_whole_blocks(int size) const {
  AxisGeometry rounded = *this;
  rounded.output = static_cast<int>(round_up(output, size));
  if (is_open()) rounded.block = size;
  return rounded;
}

bool AxisGeometry::is_trivial() const {
  return window.size == 1 && window.stride == 1 && input == output && !adaptive &&
         !has_open_window();
}

int64_t AxisGeometry::underrun() const {
  if (!is_open(AxisField::pad_before)) return window.pad_before;
  return has_open_size() || is_open(AxisField::dilation) ? max_extent : window.span() - 1;
}

int64_t AxisGeometry::overrun(int outputs) const {
  if (adaptive || follows_input(*this)) return 0;
  if (!is_open()) {
    const int64_t end = int64_t{outputs - 1} * window.stride - window.pad_before + window.span();
    return std::max<int64_t>(end - input, 0);
  }
  const int64_t stride = is_open(AxisField::stride) ? max_extent : window.stride;
  int64_t reach = is_open(AxisField::pad_after) ? underrun() : window.pad_after;
  if (rounding != Rounding::floor) reach += stride - 1;
  // Only under ceil_keep can a window start past the input.
  if (rounding != Rounding::ceil_keep && !has_open_size() && !is_open(AxisField::dilation)) {
    reach = std::min(reach, window.span() - 1);
  }
  return std::min(reach + (block - 1 + outputs - output) * stride, max_extent);
}

bool AxisGeometry::clamping_stays_inside() const {
  if (adaptive) return true;
  if (window.dilation != 1 || is_open(AxisField::dilation)) return false;
  return is_open() ? rounding != Rounding::ceil_keep : overrun(output) < window.size;
}

bool AxisGeometry::windows_overlap() const {
  return !adaptive && !has_open_window() && window.dilation == 1 && window.size > window.stride;
}

int AxisGeometry::overlap() const {
  if (adaptive || window.dilation != 1 || has_open_window()) return 1;
  return std::clamp(window.size / window.stride, 1, output);
}

bool WindowGeometry::has_open_taps() const {
  return width.has_open_size() || height.has_open_size() || depth.has_open_size();
}

bool WindowGeometry::has_open_pixels() const {
  return width.is_open(AxisField::input) || height.is_open(AxisField::input) ||
         depth.is_open(AxisField::input);
}

bool WindowGeometry::may_have_empty_windows() const {
  return !(width.clamping_stays_inside() && height.clamping_stays_inside() &&
           depth.clamping_stays_inside());
}

int64_t WindowGeometry::taps() const {
  return int64_t{width.window.size} * height.window.size * depth.window.size;
}

bool WindowGeometry::is_global() const {
  return covers_input(width) && covers_input(height) && covers_input(depth);
}

bool WindowGeometry::can_fold_channels() const {
  const int64_t padded_row = (width.input + 2 * width.window.span()) * channels;
  if (has_open_channels || is_strided) return false;
  return channels == 1 || (width.window.stride == 1 && !width.is_open(AxisField::stride) &&
                           !width.adaptive && !follows_input(width) && padded_row < (1 << 30));
}

WindowGeometry window_geometry(const Problem &problem) {
  const int rank = problem.shape.rank;
  WindowGeometry geometry{static_cast<int>(adjacent_channels(problem)),
                          axis_geometry(problem, rank - 1), axis_geometry(problem, rank - 2),
                          axis_geometry(problem, rank - 3),
                          static_cast<int>(problem.shape.batch * planes_per_image(problem))};
  geometry.is_strided = problem.strided;
  if (problem.open.channels && problem.op.layout == Layout::channels_last) {
    geometry.has_open_channels = true;
  } else if (problem.open.channels) {
    geometry.open_plane_channels = geometry.channels;
  }
  return geometry;
}

bool has_open_pads(const Problem &problem) {
  return std::any_of(problem.open.axes.begin(), problem.open.axes.end(),
                     [](const OpenAxis &axis) { return axis.pads; });
}

WindowGeometry fold_channels(WindowGeometry geometry) {
  AxisGeometry &row = geometry.width;
  for (int *length : {&row.input, &row.output, &row.window.dilation, &row.window.pad_before,
                      &row.window.pad_after, &row.margins.before, &row.margins.after}) {
    *length *= geometry.channels;
  }
  row.folded = geometry.channels;
  geometry.channels = 1;
  return geometry;
}

}  // namespace poolgen::core
