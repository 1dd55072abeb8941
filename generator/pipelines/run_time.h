// A problem's numbers as Halide expressions: constants where the kernel was compiled for them, and
// otherwise parameters, which the compiler binds to the slots of runtime/problem/extents.h.
//
// The integers in a geometry are only stand-ins where it is open. They may steer a schedule, but
// every coordinate and bound in a pipeline comes from here.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

const Halide::Param<int32_t> &slot_parameter(int slot);

// Which image of the batch is being computed, where a case is run once for each.
const Halide::Param<int32_t> &image_parameter();

// The slot's parameter if it is open, and otherwise its value.
Halide::Expr number_at(const Problem &problem, int slot);

// The extents of an image operand in memory order, of which the first is left undefined.
std::vector<Halide::Expr> image_extents(const Problem &problem, int operand);

// A slot in all of its 64 bits, for the compiler's passes. The stride between images needs them.
Halide::Expr wide_slot(int slot);

// The elements from one image of an operand to the next, in 64 bits.
Halide::Expr image_stride(const Problem &problem, int operand);

struct AxisNumbers {
  explicit AxisNumbers(const AxisGeometry &axis);

  Halide::Expr span() const;
  // How far the last window reaches past x's end; negative if it stops short.
  Halide::Expr overrun() const;

  Halide::Expr input, output, size, stride, dilation, pad_before, pad_after;
  // `input` is the sum of these: x's own extent, and its margins if it has any.
  Halide::Expr stored, margin_before = 0, margin_after = 0;
};

Halide::Expr channels_of(const WindowGeometry &geometry);
Halide::Expr planes_of(const WindowGeometry &geometry);
Halide::Expr pixels_of(const WindowGeometry &geometry);
Halide::Expr taps_of(const WindowGeometry &geometry);

// x and y as channels, columns, rows, slices and planes: the views that a strided kernel needs.
View input_view(const WindowGeometry &geometry);
View stored_view(const WindowGeometry &geometry);  // x without its margins
View output_view(const WindowGeometry &geometry);

}  // namespace poolgen::core
