// The C API's statuses and problems: all that a program can ask without a kernel.
#include "runtime/handles.h"

using namespace poolgen::core;

static_assert(POOLGEN_F32 == static_cast<int>(DataType::f32) &&
              POOLGEN_F16 == static_cast<int>(DataType::f16) &&
              POOLGEN_BF16 == static_cast<int>(DataType::bf16) &&
              POOLGEN_U8 == static_cast<int>(DataType::u8) &&
              POOLGEN_I8 == static_cast<int>(DataType::i8) &&
              POOLGEN_F64 == static_cast<int>(DataType::f64) &&
              POOLGEN_I32 == static_cast<int>(DataType::i32) &&
              POOLGEN_I64 == static_cast<int>(DataType::i64) &&
              POOLGEN_U32 == static_cast<int>(DataType::u32));

poolgen_status poolgen::core::check_boxes(const Problem &problem, int64_t boxes,
                                          poolgen_message *message) {
  if (!is_roi(problem.op.kind) || (boxes >= 0 && boxes <= POOLGEN_MAX_BOXES)) return POOLGEN_OK;
  return invalid_argument(message)
         << "boxes is " << boxes << "; give 0 to " << POOLGEN_MAX_BOXES << " in one run";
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

  Owned<poolgen_problem> made = make_owned<poolgen_problem>();
  if (!made) return out_of_memory(message);
  ProblemError error;
  if (!parse_problem(line, made->problem, error)) {
    return Failure(POOLGEN_INVALID_PROBLEM, message) << error.message.data();
  }
  made->operands = operands_of(made->problem);
  made->line = format_problem(made->problem);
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

poolgen_status poolgen_problem_operand(const poolgen_problem *problem, size_t index, int64_t boxes,
                                       poolgen_operand *operand, poolgen_message *message) {
  if (problem == nullptr || operand == nullptr) {
    return invalid_argument(message) << (problem == nullptr ? "problem" : "operand") << " is NULL";
  }
  if (operand->struct_size < offsetof(poolgen_operand, bytes) + sizeof operand->bytes) {
    return invalid_argument(message) << "set the operand's struct_size to sizeof(poolgen_operand)";
  }
  if (index >= poolgen_problem_operand_count(problem)) {
    return invalid_argument(message) << "there is no operand " << index << "; the problem has 0 to "
                                     << problem->operands.count - 1;
  }
  if (const poolgen_status status = check_boxes(problem->problem, boxes, message)) return status;

  const Operand &ours = problem->operands.items[index];
  *operand = {operand->struct_size,    ours.name, static_cast<int32_t>(ours.type),
              ours.is_output ? 1 : 0,  ours.rank, {},
              bytes_of(ours).at(boxes)};
  std::replace_copy(ours.extents.begin(), ours.extents.begin() + ours.rank, operand->shape,
                    box_count_extent, boxes);
  return POOLGEN_OK;
}
