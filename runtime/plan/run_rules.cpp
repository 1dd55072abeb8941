#include "runtime/plan/run_rules.h"

#include "poolgen_library.h"
#include "runtime/problem/open_problem.h"
#include "runtime/problem/stages.h"

namespace poolgen::core {
namespace {

constexpr bool is_field(int offset, AxisField field) {
  return POOLGEN_FIRST_AXIS + POOLGEN_AXIS_FIELDS + offset == axis_slot(1, field);
}
static_assert(POOLGEN_BOXES == boxes_slot && POOLGEN_BATCH == batch_slot &&
              POOLGEN_CHANNELS == channels_slot && POOLGEN_FIRST_LEVEL == level_slot(1, 0) &&
              POOLGEN_FIRST_STRIDE == first_stride_slot && POOLGEN_SLOTS == slot_count);
static_assert(is_field(POOLGEN_INPUT, AxisField::input) &&
              is_field(POOLGEN_PAD_END, AxisField::pad_after));
static_assert(POOLGEN_OPERANDS == max_operands && POOLGEN_RANK == max_operand_rank &&
              POOLGEN_MOST_EXTENT == max_extent && POOLGEN_MOST_ELEMENTS == max_tensor_elements &&
              POOLGEN_MOST_COORDINATE == max_roi_coordinate &&
              POOLGEN_MOST_COORDINATE == POOLGEN_MAX_BOXES);

int32_t axes_rule(const Problem &problem) {
  if (!has_open_axes(problem)) return POOLGEN_AXES_FIXED;
  if (problem.op.has(Trait::boxes)) return POOLGEN_AXES_BINS;
  if (problem.op.adaptive) return POOLGEN_AXES_ADAPTIVE;
  if (problem.open.global) return POOLGEN_AXES_GLOBAL;
  if (problem.open.unpools_by_window) return POOLGEN_AXES_UNPOOLED_BY_WINDOW;
  return problem.op.has(Trait::expands) ? POOLGEN_AXES_UNPOOLED : POOLGEN_AXES_SLIDING;
}

// The places that indices of this scope can name, or `otherwise` if that is fewer.
int64_t room_in(const Op &op, IndexScope scope, int64_t otherwise) {
  if (op.has(Trait::interpolates) || op.indices.scope != scope) return otherwise;
  return std::min(index_room(op.indices), otherwise);
}

poolgen_operand_rules rules_of(const Problem &problem, const Operand &operand) {
  const Op &op = problem.op;
  poolgen_operand_rules rules{};
  rules.rank = static_cast<uint8_t>(operand.rank);
  rules.element_bytes = static_cast<uint8_t>(element_bytes(operand.type));
  rules.is_output = operand.is_output ? 1 : 0;
  const bool is_indices = operand.role == Role::indices;
  rules.takes_strides = problem.strided && is_image(operand) ? 1 : 0;
  const auto zero = static_cast<uint16_t>(op.quantisation.out_zero);
  rules.empty_bits = is_indices                 ? UINT16_MAX
                     : rules.element_bytes == 1 ? static_cast<uint16_t>((zero & 0xff) * 0x101)
                                                : zero;
  // A single number has no axis, but is sized as if it had one of one element.
  for (int axis = 0; axis < std::max(operand.rank, 1); ++axis) {
    const ExtentSource source = operand.sources[axis];
    rules.slots[axis] = static_cast<int16_t>(source.slot);
    rules.divisors[axis] = static_cast<int16_t>(source.divisor);
  }
  rules.most_elements = rules.slots[0] == boxes_slot ? INT64_MAX : max_tensor_elements;
  if (operand.role == Role::parameter) rules.most_elements = max_count;
  rules.most_pixels = max_count;
  // Indices name places in the image that has not been pooled.
  const bool is_like_y =
      rules.slots[op.layout == Layout::channels_last ? 1 : 2] == axis_slot(0, AxisField::output);
  if (is_image(operand) && is_like_y == (op.has(Trait::expands))) {
    rules.most_elements = room_in(op, IndexScope::tensor, rules.most_elements);
    rules.most_pixels = room_in(op, IndexScope::plane, rules.most_pixels);
  }
  return rules;
}

}  // namespace

poolgen_rules rules_of(const Problem &problem, const Problem &compiled) {
  const Op &op = problem.op;
  poolgen_rules rules{};
  rules.rank = problem.shape.rank;
  rules.levels = problem.shape.levels;
  rules.block = static_cast<int32_t>(block_of(op.layout));
  rules.channels_last = op.layout == Layout::channels_last ? 1 : 0;
  rules.axes = axes_rule(problem);
  rules.rounding = static_cast<int32_t>(op.rounding);
  rules.same = static_cast<int32_t>(problem.open.same);
  rules.pads_are_data = op.pad_mode != PadMode::none ? 1 : 0;
  rules.keeps_shape = keeps_shape(op) ? 1 : 0;
  const bool sums_codes = op.has(Trait::averages) && is_quantised(pooled_type(op));
  rules.most_taps = room_in(op, IndexScope::window, sums_codes ? max_quantised_taps : max_count);
  // Any other image is a fixed one, which has passed its checks.
  rules.most_in_image = has_open_images(compiled) ? max_count : INT64_MAX;
  for (const Operand &operand : operands_of(problem))
    rules.operands[rules.operand_count++] = rules_of(problem, operand);
  return rules;
}

}  // namespace poolgen::core
