// The C API's runs on tensors, which bring their own device, type, shape and strides. Once those
// are checked, they are runs like any other.
#include "runtime/plan/handles.h"

using namespace poolgen::core;

namespace {

using UnknownValues = std::array<int64_t, max_unknowns>;

poolgen_status check_rank(const poolgen_problem &problem, int number, const poolgen_tensor &tensor,
                          poolgen_message *message) {
  const Operand &operand = problem.operands.items[number];
  if (tensor.rank == operand.rank && (tensor.shape != nullptr || tensor.rank == 0))
    return POOLGEN_OK;
  // Frameworks often keep a learnt number in an array of one element.
  if (operand.rank == 0 && tensor.rank == 1 && tensor.shape != nullptr && tensor.shape[0] == 1)
    return POOLGEN_OK;
  Failure failure = invalid_argument(message);
  if (tensor.rank < 0) {
    return failure << operand.name
                   << " is missing, or comes in a version of DLPack other than 0 or 1";
  }
  failure << operand.name << " has " << (tensor.shape != nullptr ? tensor.rank : 0)
          << " axes; give it " << operand.rank << ", as in ";
  write_shape(failure.out(), problem.problem, operand);
  return failure;
}

// Takes from a tensor the boxes, and each `?` that has no value yet.
void read_extents(const poolgen_problem &problem, int number, const poolgen_tensor &tensor,
                  int64_t *extents, int64_t &boxes) {
  const poolgen_operand_rules &rules = problem.rules.operands[number];
  for (int axis = 0; axis < rules.rank; ++axis) {
    // An extent that is out of range stays so, without overflowing or reading as missing.
    const int64_t extent =
        tensor.shape[axis] < 0 ? INT32_MIN : std::min(tensor.shape[axis], max_tensor_elements);
    if (rules.slots[axis] == boxes_slot && boxes == POOLGEN_OPEN_EXTENT) boxes = extent;
    for (int i = 0; i < problem.unknowns.count; ++i) {
      if (problem.unknowns.items[i].slot == rules.slots[axis] && extents[i] == POOLGEN_OPEN_EXTENT)
        extents[i] = extent * rules.divisors[axis];
    }
  }
}

poolgen_status read_all_extents(const poolgen_problem &problem, const poolgen_tensor *tensors,
                                int count, int64_t *extents, int64_t &boxes,
                                poolgen_message *message) {
  boxes = POOLGEN_OPEN_EXTENT;
  for (int number = 0; number < count; ++number) {
    if (const poolgen_status status = check_rank(problem, number, tensors[number], message))
      return status;
    read_extents(problem, number, tensors[number], extents, boxes);
  }
  if (boxes == POOLGEN_OPEN_EXTENT) boxes = 0;
  for (int i = 0; i < problem.unknowns.count; ++i) {
    if (extents[i] != POOLGEN_OPEN_EXTENT) continue;
    return invalid_argument(message) << "no tensor shows " << problem.unknowns.items[i].name.data()
                                     << "; give it as extent " << i;
  }
  return POOLGEN_OK;
}

const char *place_of(int32_t memory) {
  if (memory == POOLGEN_MEMORY_HOST) return "in the CPU's memory";
  if (memory == POOLGEN_MEMORY_OPENCL) return "in an OpenCL buffer";
  if (memory == POOLGEN_MEMORY_CUDA_MANAGED) return "in CUDA's managed memory";
  return memory == POOLGEN_MEMORY_CUDA ? "on a CUDA device"
                                       : "on a device that poolgen has no target for";
}

poolgen_status check_device(const poolgen_plan &plan, const char *name,
                            const poolgen_tensor &tensor, poolgen_message *message) {
  int32_t needed = POOLGEN_MEMORY_HOST;
  if (plan.kernel->target == POOLGEN_TARGET_CUDA) needed = POOLGEN_MEMORY_CUDA;
  if (plan.kernel->target == POOLGEN_TARGET_OPENCL) needed = POOLGEN_MEMORY_OPENCL;
  const bool is_opencl = needed == POOLGEN_MEMORY_OPENCL;
  if (tensor.memory != needed && (tensor.memory != POOLGEN_MEMORY_CUDA_MANAGED || is_opencl)) {
    return invalid_argument(message) << name << " is " << place_of(tensor.memory)
                                     << "; this plan needs it " << place_of(needed);
  }
  if (tensor.memory == POOLGEN_MEMORY_CUDA && tensor.device != plan.cuda_device) {
    return invalid_argument(message) << name << " is on CUDA device " << tensor.device
                                     << "; this plan needs it on device " << plan.cuda_device;
  }
  if (!is_opencl || tensor.byte_offset == 0) return POOLGEN_OK;
  return invalid_argument(message) << name
                                   << " has a byte_offset, but a cl_mem is used from its "
                                      "start; pass a sub-buffer";
}

poolgen_status check_tensor(const Operand &operand, const int64_t *shape,
                            const poolgen_tensor &tensor, poolgen_message *message) {
  if (tensor.dtype != static_cast<int32_t>(operand.type)) {
    const bool is_known = tensor.dtype >= POOLGEN_F32 && tensor.dtype <= POOLGEN_I16;
    return invalid_argument(message)
           << operand.name << " has " << (is_known ? "the type " : "a type that poolgen lacks")
           << (is_known ? name_of(static_cast<DataType>(tensor.dtype)) : "")
           << "; this problem needs " << name_of(operand.type);
  }
  if (!std::equal(shape, shape + operand.rank, tensor.shape)) {
    Failure failure = invalid_argument(message);
    write_extents(failure.out() << operand.name << " has the shape ", tensor.shape, tensor.rank,
                  "x");
    write_extents(failure.out() << "; this run needs ", shape, operand.rank, "x");
    return failure;
  }
  if (!operand.is_output || tensor.is_read_only == 0) return POOLGEN_OK;
  return invalid_argument(message)
         << operand.name << " is read-only; give a writable tensor for each output";
}

}  // namespace

poolgen_status poolgen_problem_read_extents(const poolgen_problem *problem,
                                            const poolgen_tensor *tensors, size_t tensor_count,
                                            int64_t *extents, size_t extent_count, int64_t *boxes,
                                            poolgen_message *message) {
  if (problem == nullptr) return invalid_argument(message) << "problem is NULL";
  if (tensors == nullptr || tensor_count > poolgen_problem_operand_count(problem))
    return check_operand_count(*problem, tensors, tensor_count, message);
  if (const poolgen_status status = check_extent_count(*problem, extents, extent_count, message))
    return status;
  int64_t unused = 0;
  return read_all_extents(*problem, tensors, static_cast<int>(tensor_count), extents,
                          boxes != nullptr ? *boxes : unused, message);
}

poolgen_status poolgen_plan_run_tensors(const poolgen_plan *plan, const poolgen_tensor *tensors,
                                        size_t tensor_count, const poolgen_run_args *args,
                                        poolgen_message *message) {
  if (plan == nullptr) return invalid_argument(message) << "plan is NULL";
  const poolgen_problem &problem = plan->problem;
  poolgen_run_args run{};
  poolgen_status status = check_operand_count(problem, tensors, tensor_count, message);
  if (status == POOLGEN_OK && args != nullptr)
    status = read_struct(*args, "poolgen_run_args", run, message);
  if (status == POOLGEN_OK && run.extent_count > 0)
    status = check_extent_count(problem, run.extents, run.extent_count, message);
  if (status != POOLGEN_OK) return status;

  UnknownValues extents;
  extents.fill(POOLGEN_OPEN_EXTENT);
  std::copy_n(run.extents, run.extent_count, extents.begin());
  poolgen_sizes sizes;
  status = read_all_extents(problem, tensors, problem.operands.count, extents.data(), run.boxes,
                            message);
  if (status == POOLGEN_OK)
    status =
        resolve_sizes(problem, extents.data(), problem.unknowns.count, run.boxes, sizes, message);

  std::array<void *, max_operands> addresses;
  std::array<const int64_t *, max_operands> strides;
  for (int i = 0; i < problem.operands.count && status == POOLGEN_OK; ++i) {
    const Operand &operand = problem.operands.items[i];
    const poolgen_tensor &tensor = tensors[i];
    status = check_device(*plan, operand.name, tensor, message);
    if (status == POOLGEN_OK)
      status = check_tensor(operand, sizes.operands[i].shape, tensor, message);
    addresses[i] =
        tensor.data != nullptr ? static_cast<char *>(tensor.data) + tensor.byte_offset : nullptr;
    strides[i] = tensor.strides;
  }
  if (status != POOLGEN_OK) return status;
  run.operands = addresses.data();
  run.strides = strides.data();
  return run_resolved(*plan, run, sizes, message);
}
