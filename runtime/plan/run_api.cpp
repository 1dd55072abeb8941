// The C API's runs. Their arguments are checked here, once, whichever target then takes them.
#include <cstdint>

#include "runtime/cpu/run.h"
#include "runtime/plan/handles.h"

using namespace poolgen::core;

namespace {

const char *stride_rule(int fault, const Operand &operand) {
  switch (fault) {
    case POOLGEN_STRIDES_NEGATIVE:
      return "none may be negative, so copy a reversed view first";
    case POOLGEN_STRIDES_INNERMOST:
      return "the last must be 1, so copy it, or choose the layout that it is stored in";
    case POOLGEN_STRIDES_NOT_DENSE:
      return is_image(operand) ? "it must be dense, unless the problem has strided=true"
                               : "it must be dense, as only images take strides";
    case POOLGEN_STRIDES_TOO_LONG:
      return "one image may span at most 2^31 - 1 elements, and all of them 2^59";
    default:
      return "an output's elements need addresses of their own, so each stride must step over all "
             "that the shorter ones reach";
  }
}

poolgen_status take_strides(const poolgen_problem &problem, const int64_t *const *strides,
                            poolgen_sizes &sizes, poolgen_message *message) {
  for (int i = 0; strides != nullptr && i < problem.operands.count; ++i) {
    const int fault = poolgen_take_strides(&problem.rules, &sizes, i, strides[i]);
    if (fault == POOLGEN_STRIDES_TAKEN) continue;
    const Operand &operand = problem.operands.items[i];
    Failure failure = invalid_argument(message);
    write_extents(failure.out() << operand.name << " has the shape ", sizes.operands[i].shape,
                  operand.rank, "x");
    write_extents(failure.out() << " and the strides ", strides[i], operand.rank, ", ");
    return failure << "; " << stride_rule(fault, operand);
  }
  return POOLGEN_OK;
}

poolgen_status check_scratch_is_apart(const poolgen_plan &plan, const poolgen_run_args &args,
                                      const poolgen_sizes &sizes, size_t used,
                                      poolgen_message *message) {
  const bool has_addresses = plan.kernel->target != POOLGEN_TARGET_OPENCL;
  for (int i = 0; used > 0 && i < plan.problem.operands.count; ++i) {
    const auto bytes = static_cast<uintptr_t>(sizes.operands[i].bytes);
    const uintptr_t ahead =
        reinterpret_cast<uintptr_t>(args.operands[i]) - reinterpret_cast<uintptr_t>(args.scratch);
    const bool overlap = has_addresses ? ahead < used || -ahead < bytes : ahead == 0;
    if (bytes == 0 || !overlap) continue;
    return invalid_argument(message)
           << "the scratch overlaps " << plan.problem.operands.items[i].name
           << "; give it a buffer of its own";
  }
  return POOLGEN_OK;
}

poolgen_status check_buffers(const poolgen_plan &plan, const poolgen_run_args &args,
                             const poolgen_sizes &sizes, poolgen_message *message) {
  const Operands &operands = plan.problem.operands;
  const poolgen_rules &rules = plan.problem.rules;
  const bool has_addresses = plan.kernel->target != POOLGEN_TARGET_OPENCL;
  for (int i = 0; i < operands.count; ++i) {
    const Operand &operand = operands.items[i];
    const auto address = reinterpret_cast<uintptr_t>(args.operands[i]);
    if (sizes.operands[i].bytes == 0) continue;
    if (address == 0) {
      return invalid_argument(message) << operand.name << " is NULL; pass a buffer of "
                                       << sizes.operands[i].bytes << " bytes";
    }
    const size_t alignment =
        std::max<size_t>(rules.operands[i].element_bytes, plan.kernel->pointer_alignment);
    if (has_addresses && (address & (alignment - 1)) != 0) {
      return invalid_argument(message)
             << operand.name << " is misaligned; this kernel needs its address to be a multiple of "
             << alignment;
    }
    for (int earlier = 0; operand.is_output && earlier < i; ++earlier) {
      const bool overlap =
          has_addresses
              ? poolgen_may_overlap(&rules, &sizes, args.operands, earlier, i) != 0
              : args.operands[earlier] == args.operands[i] && sizes.operands[earlier].bytes > 0;
      if (!overlap) continue;
      return invalid_argument(message)
             << operand.name << " overlaps " << operands.items[earlier].name
             << "; give each output a buffer, or a slice of one, of its own";
    }
  }
  const size_t needed = plan.launcher != nullptr ? gpu_scratch_used(*plan.kernel, args, sizes)
                                                 : scratch_bytes_of(plan, sizes, args.threads);
  const size_t given = args.scratch != nullptr ? args.scratch_bytes : 0;
  if (given >= needed) return check_scratch_is_apart(plan, args, sizes, needed, message);
  return invalid_argument(message) << "the scratch has " << given << " bytes, but this run needs "
                                   << needed << "; size it with poolgen_plan_scratch_"
                                   << (plan.problem.unknowns.count > 0 ? "for" : "bytes");
}

poolgen_status check_and_run(const poolgen_plan &plan, const poolgen_run_args &args,
                             const poolgen_sizes &sizes, poolgen_message *message) {
  if (const poolgen_status status = check_buffers(plan, args, sizes, message)) return status;
  return plan.launcher != nullptr
             ? plan.launcher->run(plan.launcher_state, plan, args, sizes, message)
             : run_on_cpu(plan, args, sizes, message);
}

poolgen_status read_args(const poolgen_plan *plan, const poolgen_run_args *theirs,
                         poolgen_run_args &args, poolgen_message *message) {
  if (plan == nullptr || theirs == nullptr) {
    return invalid_argument(message) << (plan == nullptr ? "plan" : "args") << " is NULL";
  }
  const poolgen_status status = read_struct(*theirs, "poolgen_run_args", args, message);
  if (!plan->problem.problem.op.has(Trait::boxes)) args.boxes = 0;
  return status;
}

}  // namespace

poolgen_status poolgen::core::check_operand_count(const poolgen_problem &problem, const void *list,
                                                  size_t count, poolgen_message *message) {
  const Operands &operands = problem.operands;
  if (list != nullptr && count == static_cast<size_t>(operands.count)) return POOLGEN_OK;
  Failure failure = invalid_argument(message);
  failure << "the run has " << (list != nullptr ? count : 0) << " operands; pass these "
          << operands.count << ", in order:";
  for (const Operand &operand : operands) failure << " " << operand.name;
  return failure;
}

size_t poolgen::core::scratch_bytes_of(const poolgen_plan &plan, const poolgen_sizes &sizes,
                                       int32_t threads) {
  if (plan.launcher != nullptr) return gpu_scratch_bytes(*plan.kernel, sizes);
  const int32_t shares = std::clamp(threads, 1, POOLGEN_MAX_THREADS);
  return scratch_offset(*plan.kernel, shares - 1) + plan.kernel->scratch_bytes;
}

poolgen_status poolgen::core::run_resolved(const poolgen_plan &plan, const poolgen_run_args &args,
                                           poolgen_sizes &sizes, poolgen_message *message) {
  if (const poolgen_status status = take_strides(plan.problem, args.strides, sizes, message))
    return status;
  return check_and_run(plan, args, sizes, message);
}

size_t poolgen_plan_scratch_bytes(const poolgen_plan *plan, int32_t threads) {
  return plan != nullptr ? scratch_bytes_of(*plan, plan->problem.sizes, threads) : 0;
}

poolgen_status poolgen_plan_scratch_for(const poolgen_plan *plan, const poolgen_run_args *args,
                                        size_t *bytes, poolgen_message *message) {
  if (bytes == nullptr) return invalid_argument(message) << "bytes is NULL";
  poolgen_run_args run;
  if (const poolgen_status status = read_args(plan, args, run, message)) return status;
  poolgen_sizes sizes;
  const poolgen_status status =
      resolve_sizes(plan->problem, run.extents, run.extent_count, run.boxes, sizes, message);
  if (status == POOLGEN_OK) *bytes = scratch_bytes_of(*plan, sizes, run.threads);
  return status;
}

poolgen_status poolgen_plan_run(const poolgen_plan *plan, const poolgen_run_args *args,
                                poolgen_message *message) {
  poolgen_run_args run;
  if (const poolgen_status status = read_args(plan, args, run, message)) return status;
  const poolgen_problem &problem = plan->problem;
  if (const poolgen_status status =
          check_operand_count(problem, run.operands, run.operand_count, message))
    return status;
  if (problem.unknowns.count == 0 && run.extent_count == 0 && run.boxes == 0 &&
      run.strides == nullptr)
    return check_and_run(*plan, run, problem.sizes, message);

  poolgen_sizes sizes;
  if (const poolgen_status status =
          resolve_sizes(problem, run.extents, run.extent_count, run.boxes, sizes, message))
    return status;
  return run_resolved(*plan, run, sizes, message);
}
