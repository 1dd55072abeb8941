#include "runtime/problem/operands.h"

#include "runtime/problem/extents.h"
#include "runtime/text/numbers.h"

namespace poolgen::core {
namespace {

static_assert(info_of(Role::x).names.size() == max_levels);

void add_axis(Operand &operand, int64_t extent, ExtentSource source) {
  operand.sources[operand.rank] = source;
  operand.extents[operand.rank++] = extent;
}

void add_fixed_axis(Operand &operand, int64_t extent) {
  add_axis(operand, extent, {ExtentSource::no_slot, extent});
}

void add_image_axes(const Problem &problem, bool is_like_x, Operand &operand) {
  const Shape &shape = problem.shape;
  const int64_t block = block_of(operand.layout);
  if (!is_like_x && problem.op.has(Trait::boxes)) {
    add_axis(operand, box_count_extent, {boxes_slot});
  } else {
    add_axis(operand, shape.batch, {batch_slot});
  }
  const bool channels_last = operand.layout == Layout::channels_last;
  if (!channels_last) add_axis(operand, shape.channels / block, {channels_slot, block});
  for (int axis = 0; axis < shape.rank; ++axis) {
    const int level = operand.level;
    if (is_like_x) {
      add_axis(operand, level == 0 ? shape.spatial[axis] : shape.level_extents[level][axis],
               {level_slot(level, axis)});
    } else {
      add_axis(operand, output_extent(problem, axis), {axis_slot(axis, AxisField::output)});
    }
  }
  if (channels_last) add_axis(operand, shape.channels, {channels_slot});
  if (block > 1) add_fixed_axis(operand, block);
}

void add_written_axes(const Problem &problem, const Parameter &parameter, Operand &operand) {
  const Shape &shape = problem.shape;
  for (int i = 0; i < parameter.rank; ++i) {
    const int axis = spatial_axis(parameter.axes[i], shape.rank);
    if (parameter.axes[i] == ParameterAxis::batch) {
      add_axis(operand, shape.batch, {batch_slot});
    } else if (parameter.axes[i] == ParameterAxis::channels) {
      add_axis(operand, shape.channels, {channels_slot});
    } else if (parameter.is_in_pre) {
      add_axis(operand, shape.spatial[axis], {axis_slot(axis, AxisField::input)});
    } else {
      add_axis(operand, output_extent(problem, axis), {axis_slot(axis, AxisField::output)});
    }
  }
}

DataType type_of(const Op &op, Elements elements) {
  switch (elements) {
    case Elements::values:
      return op.type;
    case Elements::results:
      return output_type(op);
    case Elements::indices:
      return op.indices.type;
    case Elements::reals:
      return arithmetic_type(op);
    case Elements::coordinates:
      break;
  }
  return DataType::f32;
}

Operand operand_for(const Problem &problem, Role role, int level, bool is_output) {
  const Op &op = problem.op;
  const RoleInfo &info = info_of(role);
  Operand operand{"", role, level, type_of(op, info.elements), op.layout, is_output};
  TextWriter(operand.name, sizeof operand.name)
      << (role == Role::parameter ? op.parameters.items[level].name.data() : info.names[level]);
  switch (info.axes) {
    case Axes::of_x:
    case Axes::of_y:
      add_image_axes(problem, info.axes == Axes::of_x, operand);
      break;
    case Axes::of_windows:
      add_image_axes(problem, op.has(Trait::expands), operand);
      break;
    case Axes::of_channels:
      add_axis(operand, problem.shape.channels, {channels_slot});
      break;
    case Axes::of_boxes:
      add_axis(operand, box_count_extent, {boxes_slot});
      add_fixed_axis(operand, box_width(problem));
      break;
    case Axes::as_written:
      add_written_axes(problem, op.parameters.items[level], operand);
      break;
  }
  return operand;
}

bool has_role(const Op &op, Role role) {
  if (role == Role::indices) return op.indices.present;
  if (role == Role::x && op.pass == Pass::backward) return !op.indices.present;
  return role != Role::none;
}

}  // namespace

Operands operands_of(const Problem &problem) {
  const OperatorInfo &info = info_of(problem.op.kind);
  const Signature &signature = problem.op.pass == Pass::forward ? info.forward : info.backward;
  Operands operands;
  for (const bool is_output : {false, true}) {
    for (const Role role : is_output ? signature.outputs : signature.inputs) {
      if (!has_role(problem.op, role)) continue;
      const Axes axes = info_of(role).axes;
      const int levels = axes == Axes::of_x         ? problem.shape.levels
                         : axes == Axes::as_written ? problem.op.parameters.count
                                                    : 1;
      for (int level = 0; level < levels; ++level)
        operands.items[operands.count++] = operand_for(problem, role, level, is_output);
    }
  }
  return operands;
}

int64_t element_count(const Operand &operand, int64_t boxes) {
  int64_t count = 1;
  for (int axis = 0; axis < operand.rank; ++axis) {
    const int64_t extent = operand.extents[axis];
    count = saturating_product(count, extent == box_count_extent ? boxes : extent);
  }
  return count;
}

}  // namespace poolgen::core
