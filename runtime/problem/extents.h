// The `extents` array, through which a kernel gets the numbers that it was not compiled for. The
// caller works them all out, so a kernel knows nothing of `same`, ceilings or output sizes.
//
// Generated libraries depend on these slots: they never move, and new ones go at the end.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/problem/operands.h"
#include "runtime/problem/problem.h"

namespace poolgen::core {

constexpr int boxes_slot = 0;
constexpr int batch_slot = 1;
constexpr int channels_slot = 2;

// `input` and `output` are the forward pass's. `pad_after` leaves out a ceiling's overhang.
enum class AxisField : uint8_t { input, output, size, stride, dilation, pad_before, pad_after };
constexpr int axis_fields = 7;

constexpr int axis_slot(int axis, AxisField field) {
  return channels_slot + 1 + axis * axis_fields + static_cast<int>(field);
}

// The height (axis 0) or width of a pyramid's level.
constexpr int level_slot(int level, int axis) {
  if (level == 0) return axis_slot(axis, AxisField::input);
  return axis_slot(max_spatial_rank, AxisField::input) + 2 * (level - 1) + axis;
}

// In elements, along one of an operand's axes other than its innermost, whose stride is 1.
constexpr int stride_slot(int operand, int axis) {
  return level_slot(max_levels, 0) + operand * (max_operand_rank - 1) + axis;
}

constexpr int first_stride_slot = stride_slot(0, 0);
constexpr int slot_count = stride_slot(max_operands, 0);

using ExtentValues = std::array<int64_t, slot_count>;

// Whether a problem's kernel reads a slot before the strides: it is `?`, or follows from one.
bool is_run_time(const Problem &problem, int slot);

// Whether any slot but that of the boxes is.
bool is_open(const Problem &problem);

// Whether the kernel cannot be one for a single dense image, run once for each.
bool has_open_images(const Problem &problem);

// Whether an operand has a batch or boxes, channels and spatial axes, and so may have strides.
constexpr bool is_image(const Operand &operand) {
  const Axes axes = info_of(operand.role).axes;
  return axes == Axes::of_x || axes == Axes::of_y || axes == Axes::of_windows;
}

// The problem's numbers, which for an open one are its stand-ins, with dense operands.
ExtentValues extent_values(const Problem &problem, int64_t boxes);

}  // namespace poolgen::core
