#include "generator/lowering/case_condition.h"

#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;

namespace {

Expr has_fixed_numbers(const Problem &whole, const Problem &part) {
  Expr holds = Internal::const_true();
  for (int slot = channels_slot; slot < first_stride_slot; ++slot) {
    if (is_run_time(whole, slot) && !is_run_time(part, slot)) {
      holds = holds && slot_parameter(slot) == number_at(part, slot);
    }
  }
  return holds;
}

template <typename Test>
Expr on_every_axis(const Problem &problem, const Test &test) {
  const WindowGeometry geometry = window_geometry(problem);
  return test(AxisNumbers(geometry.width)) && test(AxisNumbers(geometry.height)) &&
         test(AxisNumbers(geometry.depth));
}

Expr is_one_whole_window(const AxisNumbers &axis) {
  return axis.output == 1 && axis.size == axis.input && axis.pad_before == 0 && axis.dilation == 1;
}

Expr starts_every_window_inside(const AxisNumbers &axis) {
  return (axis.output - 1) * axis.stride - axis.pad_before < axis.input;
}

Expr ends_every_window_inside(const AxisNumbers &axis) {
  return axis.overrun() <= axis.pad_after;
}

// Nothing steps along an axis of one element, so its stride may be anything.
Expr has_dense_images(const Problem &whole) {
  Expr holds = Internal::const_true();
  const Operands operands = operands_of(whole);
  for (int number = 0; number < operands.count; ++number) {
    if (!is_image(operands.items[number])) continue;
    const std::vector<Expr> extents = image_extents(whole, number);
    Expr dense = extents.back();
    for (int axis = static_cast<int>(extents.size()) - 2; axis > 0; --axis) {
      holds = holds && (extents[axis] == 1 || slot_parameter(stride_slot(number, axis)) == dense);
      dense *= extents[axis];
    }
  }
  return holds;
}

Expr x_elements(const Problem &whole) {
  Expr count = cast<int64_t>(number_at(whole, batch_slot)) * number_at(whole, channels_slot);
  for (int axis = 0; axis < whole.shape.rank; ++axis) {
    count *= number_at(whole, axis_slot(axis, AxisField::input));
  }
  return count;
}

}  // namespace

Expr case_applies(const KernelInterface &kernel) {
  const Problem &whole = kernel.whole_problem();
  const Case &part = kernel.this_case();
  const Problem &problem = part.problem;
  if (whole.shape.batch == 0) return Internal::const_true();  // there is no window to go wrong
  Expr holds = problem.open.global && !whole.open.global ? on_every_axis(whole, is_one_whole_window)
                                                         : has_fixed_numbers(whole, problem);
  if (has_open_pads(problem) && problem.op.rounding != Rounding::ceil_keep) {
    holds = holds && on_every_axis(problem, starts_every_window_inside);
  }
  // Open pads allow a run any rounding, which a case that has fixed them does not.
  if (has_open_pads(whole) && !has_open_pads(problem) && problem.op.rounding == Rounding::floor) {
    holds = holds && on_every_axis(problem, ends_every_window_inside);
  }
  if (whole.strided && !problem.strided) holds = holds && has_dense_images(whole);
  if (part.least_elements > 0) holds = holds && x_elements(whole) >= Expr(part.least_elements);
  return holds && kernel.requirements();
}

}  // namespace poolgen::core
