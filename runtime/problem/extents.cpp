#include "runtime/problem/extents.h"

#include "runtime/text/numbers.h"

namespace poolgen::core {
namespace {

bool is_run_time(const Problem &problem, int axis, AxisField field) {
  const Open &open = problem.open;
  const OpenAxis &written = open.axes[axis];
  const bool has_open_window = written.size || written.stride || written.dilation;
  const bool has_any = written.input || written.pads || has_open_window;
  switch (field) {
    case AxisField::input:
      return written.input;
    case AxisField::output:
      if (problem.op.has(Trait::expands)) {
        return written.output || (open.unpools_by_window && has_any);
      }
      return has_any && !open.global && problem.op.output[axis] == 0;
    case AxisField::size:
      return written.size || (open.global && written.input);
    case AxisField::stride:
      return written.stride;
    case AxisField::dilation:
      return written.dilation;
    default:
      // At stride 1, `same` pads every input alike.
      return written.pads ||
             (open.same != Same::none &&
              (has_open_window || (written.input && problem.op.window[axis].stride > 1)));
  }
}

bool has_run_time_slot(const Problem &problem, int first) {
  for (int slot = first; slot < level_slot(1, 0); ++slot) {
    if (is_run_time(problem, slot)) return true;
  }
  return false;
}

}  // namespace

bool is_run_time(const Problem &problem, int slot) {
  if (slot == boxes_slot) return problem.op.has(Trait::boxes);
  if (slot == batch_slot) return problem.open.batch;
  if (slot == channels_slot) return problem.open.channels;
  if (const int place = slot - level_slot(1, 0); place >= 0) {
    return place / 2 + 1 < problem.shape.levels && problem.open.axes[place % 2].input;
  }
  const int place = slot - axis_slot(0, AxisField::input);
  return place / axis_fields < problem.shape.rank &&
         is_run_time(problem, place / axis_fields, static_cast<AxisField>(place % axis_fields));
}

bool is_open(const Problem &problem) {
  return has_run_time_slot(problem, batch_slot);
}

bool has_open_images(const Problem &problem) {
  return problem.strided || has_run_time_slot(problem, channels_slot);
}

ExtentValues extent_values(const Problem &problem, int64_t boxes) {
  const Shape &shape = problem.shape;
  ExtentValues values{boxes, shape.batch, shape.channels};
  for (int axis = 0; axis < shape.rank; ++axis) {
    const WindowAxis &window = problem.op.window[axis];
    values[axis_slot(axis, AxisField::input)] = shape.spatial[axis];
    values[axis_slot(axis, AxisField::output)] = output_extent(problem, axis);
    values[axis_slot(axis, AxisField::size)] = window.size;
    values[axis_slot(axis, AxisField::stride)] = window.stride;
    values[axis_slot(axis, AxisField::dilation)] = window.dilation;
    values[axis_slot(axis, AxisField::pad_before)] = window.pad_before;
    values[axis_slot(axis, AxisField::pad_after)] = window.pad_after;
  }
  for (int level = 1; level < shape.levels; ++level) {
    for (const int axis : {0, 1})
      values[level_slot(level, axis)] = shape.level_extents[level][axis];
  }
  const Operands operands = operands_of(problem);
  for (int number = 0; number < operands.count; ++number) {
    const Operand &operand = operands.items[number];
    int64_t stride = 1;
    for (int axis = operand.rank - 2; axis >= 0; --axis) {
      stride = saturating_product(stride, operand.extents[axis + 1]);
      values[stride_slot(number, axis)] = stride;
    }
  }
  return values;
}

}  // namespace poolgen::core
