// The C API's statuses and problems: all that a program can ask without a kernel.
#include "runtime/plan/handles.h"
#include "runtime/system/float_mode.h"

using namespace poolgen::core;

static_assert(POOLGEN_F32 == static_cast<int>(DataType::f32) &&
              POOLGEN_F16 == static_cast<int>(DataType::f16) &&
              POOLGEN_BF16 == static_cast<int>(DataType::bf16) &&
              POOLGEN_U8 == static_cast<int>(DataType::u8) &&
              POOLGEN_I8 == static_cast<int>(DataType::i8) &&
              POOLGEN_F64 == static_cast<int>(DataType::f64) &&
              POOLGEN_I32 == static_cast<int>(DataType::i32) &&
              POOLGEN_I64 == static_cast<int>(DataType::i64) &&
              POOLGEN_U32 == static_cast<int>(DataType::u32) &&
              POOLGEN_U16 == static_cast<int>(DataType::u16) &&
              POOLGEN_I16 == static_cast<int>(DataType::i16));

namespace {

// The quick checks only say no, so the thorough ones are asked why.
poolgen_status refuse_sizes(const poolgen_problem &problem, const int64_t *extents, int64_t boxes,
                            poolgen_message *message) {
  Failure failure = invalid_argument(message);
  if (boxes < 0 || boxes > POOLGEN_MAX_BOXES)
    return failure << "boxes is " << boxes << "; give 0 to " << POOLGEN_MAX_BOXES << " in one run";
  failure << "cannot run with";
  for (int i = 0; i < problem.unknowns.count; ++i)
    failure << " " << problem.unknowns.items[i].name.data() << "=" << extents[i];
  Problem closed;
  ExtentValues unused;
  ProblemError error;
  const bool is_valid = close_problem(problem.problem, extents, closed, unused, error);
  return failure << ": "
                 << (is_valid ? "an image has 2^31 elements or more, which takes a kernel without "
                                "strides and with no ? but the batch"
                              : error.message.data());
}

poolgen_status check_query(const poolgen_problem *problem, size_t index,
                           const poolgen_operand *operand, poolgen_message *message) {
  if (problem == nullptr || operand == nullptr) {
    return invalid_argument(message) << (problem == nullptr ? "problem" : "operand") << " is NULL";
  }
  if (operand->struct_size < offsetof(poolgen_operand, bytes) + sizeof operand->bytes) {
    return invalid_argument(message) << "set the operand's struct_size to sizeof(poolgen_operand)";
  }
  if (index < poolgen_problem_operand_count(problem)) return POOLGEN_OK;
  return invalid_argument(message) << "there is no operand " << index << "; the problem has 0 to "
                                   << problem->operands.count - 1;
}

}  // namespace

void poolgen::core::prepare_runs(poolgen_problem &problem, const Problem &compiled,
                                 const ExtentValues &extents) {
  problem.rules = rules_of(problem.problem, compiled);
  std::copy(extents.begin(), extents.end(), problem.sizes.extents);
  poolgen_resolve(&problem.rules, &problem.sizes);
}

poolgen_status poolgen::core::check_extent_count(const poolgen_problem &problem,
                                                 const int64_t *extents, size_t count,
                                                 poolgen_message *message) {
  const size_t given = extents != nullptr ? count : 0;
  if (given == count && count == static_cast<size_t>(problem.unknowns.count)) return POOLGEN_OK;
  Failure failure = invalid_argument(message);
  if (given != count) return failure << "extents is NULL";
  failure << given << " extents were given; ";
  if (problem.unknowns.count == 0) return failure << "the problem has no ?, so give none";
  failure << "give these " << problem.unknowns.count << ", in order:";
  for (const Unknown &unknown : problem.unknowns) failure << " " << unknown.name.data();
  return failure;
}

poolgen_status poolgen::core::resolve_sizes(const poolgen_problem &problem, const int64_t *extents,
                                            size_t count, int64_t boxes, poolgen_sizes &sizes,
                                            poolgen_message *message) {
  if (const poolgen_status status = check_extent_count(problem, extents, count, message))
    return status;
  if (!problem.problem.op.has(Trait::boxes)) boxes = 0;
  std::copy_n(problem.sizes.extents, first_stride_slot, sizes.extents);
  sizes.extents[boxes_slot] = boxes;
  for (size_t i = 0; i < count; ++i) sizes.extents[problem.unknowns.items[i].slot] = extents[i];
  if (poolgen_resolve(&problem.rules, &sizes) != 0) return POOLGEN_OK;
  return refuse_sizes(problem, extents, boxes, message);
}

const char *poolgen_status_string(int status) {
  switch (status) {
    case POOLGEN_OK:
      return "success";
    case POOLGEN_INVALID_ARGUMENT:
      return "an argument is invalid";
    case POOLGEN_INVALID_PROBLEM:
      return "the problem is invalid";
    case POOLGEN_NO_KERNEL:
      return "no library has a kernel for the problem and target";
    case POOLGEN_UNSUPPORTED_CPU:
      return "the kernel needs instructions that this CPU lacks or POOLGEN_MAX_ISA rules out";
    case POOLGEN_BAD_BOX:
      return "a box has a batch index outside the batch, or a coordinate that is not finite or is "
             "too large; it gave zeros, and the other boxes were computed";
    case POOLGEN_BAD_INDEX:
      return "an index lies outside its plane; it was skipped, and the other indices were used";
    case POOLGEN_INCOMPATIBLE_LIBRARY:
      return "a library is from a newer poolgen, or its kernel table is damaged";
    case POOLGEN_OUT_OF_MEMORY:
      return "out of memory";
    case POOLGEN_NO_DEVICE:
      return "there is no GPU driver, or no GPU";
    case POOLGEN_DEVICE_ERROR:
      return "the GPU driver reported an error";
    default:
      return "unknown status";
  }
}

poolgen_status poolgen_problem_create(const char *line, poolgen_problem **problem,
                                      poolgen_message *message) {
  if (problem == nullptr)
    return invalid_argument(message) << "problem is NULL; pass the handle's address";
  *problem = nullptr;
  if (line == nullptr) return invalid_argument(message) << "line is NULL; pass the problem's text";

  const DefaultFloatEnvironment environment;
  Owned<poolgen_problem> made = make_owned<poolgen_problem>();
  if (!made) return out_of_memory(message);
  ProblemError error;
  if (!parse_problem(line, made->problem, error)) {
    return Failure(POOLGEN_INVALID_PROBLEM, message) << error.message.data();
  }
  made->operands = operands_of(made->problem);
  made->unknowns = unknowns_of(made->problem);
  made->line = format_problem(made->problem);
  prepare_runs(*made, made->problem, extent_values(made->problem, 0));
  *problem = made.release();
  return POOLGEN_OK;
}

void poolgen_problem_destroy(poolgen_problem *problem) {
  if (problem != nullptr) Destroy()(problem);
}

const char *poolgen_problem_text(const poolgen_problem *problem) {
  return problem != nullptr ? problem->line.data() : "";
}

size_t poolgen_problem_operand_count(const poolgen_problem *problem) {
  return problem != nullptr ? problem->operands.count : 0;
}

size_t poolgen_problem_extent_count(const poolgen_problem *problem) {
  return problem != nullptr ? problem->unknowns.count : 0;
}

const char *poolgen_problem_extent_name(const poolgen_problem *problem, size_t index) {
  if (index >= poolgen_problem_extent_count(problem)) return "";
  return problem->unknowns.items[index].name.data();
}

poolgen_status poolgen_problem_operand_for(const poolgen_problem *problem, size_t index,
                                           const int64_t *extents, size_t extent_count,
                                           int64_t boxes, poolgen_operand *operand,
                                           poolgen_message *message) {
  if (const poolgen_status status = check_query(problem, index, operand, message)) return status;
  poolgen_sizes sizes;
  if (const poolgen_status status =
          resolve_sizes(*problem, extents, extent_count, boxes, sizes, message))
    return status;
  const Operand &ours = problem->operands.items[index];
  *operand = {operand->struct_size,
              ours.role == Role::parameter ? ours.name : info_of(ours.role).names[ours.level],
              static_cast<int32_t>(ours.type),
              ours.is_output ? 1 : 0,
              ours.rank,
              {},
              static_cast<size_t>(sizes.operands[index].bytes)};
  std::copy_n(sizes.operands[index].shape, ours.rank, operand->shape);
  return POOLGEN_OK;
}

poolgen_status poolgen_problem_operand(const poolgen_problem *problem, size_t index, int64_t boxes,
                                       poolgen_operand *operand, poolgen_message *message) {
  std::array<int64_t, max_unknowns> stand_ins{};
  const size_t count = poolgen_problem_extent_count(problem);
  for (size_t i = 0; i < count; ++i)
    stand_ins[i] = problem->sizes.extents[problem->unknowns.items[i].slot];
  const poolgen_status status =
      poolgen_problem_operand_for(problem, index, stand_ins.data(), count, boxes, operand, message);
  for (int axis = 0; status == POOLGEN_OK && count > 0 && axis < operand->rank; ++axis) {
    if (!is_open_extent(problem->problem, problem->operands.items[index], axis)) continue;
    operand->shape[axis] = POOLGEN_OPEN_EXTENT;
    operand->bytes = 0;
  }
  return status;
}
