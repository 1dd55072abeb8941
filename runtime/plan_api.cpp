// The C API's plans. A run's arguments are checked here, once, whichever target then takes them.
#include <cstdint>

#include "runtime/cpu_detect.h"
#include "runtime/cpu_run.h"
#include "runtime/handles.h"
#include "runtime/kernel_choice.h"
#include "runtime/target.h"

using namespace poolgen::core;

namespace {

poolgen_status check_operand_list(const poolgen_plan &plan, const poolgen_run_args &args,
                                  poolgen_message *message) {
  const Operands &operands = plan.problem.operands;
  if (args.operands != nullptr && args.operand_count == static_cast<size_t>(operands.count))
    return POOLGEN_OK;
  Failure failure = invalid_argument(message);
  failure << "the run has " << (args.operands != nullptr ? args.operand_count : 0)
          << " operands; pass these " << operands.count << ", in order:";
  for (const Operand &operand : operands) failure << " " << operand.name;
  return failure;
}

poolgen_status check_buffers(const poolgen_plan &plan, const poolgen_run_args &args,
                             poolgen_message *message) {
  const Operands &operands = plan.problem.operands;
  const bool has_addresses = plan.kernel->target != POOLGEN_TARGET_OPENCL;
  for (int i = 0; i < operands.count; ++i) {
    const Operand &operand = operands.items[i];
    const size_t bytes = plan.operand_bytes[i].at(args.boxes);
    const auto address = reinterpret_cast<uintptr_t>(args.operands[i]);
    if (bytes == 0) continue;
    if (address == 0) {
      return invalid_argument(message)
             << operand.name << " is NULL; pass a buffer of " << bytes << " bytes";
    }
    const size_t alignment =
        std::max<size_t>(element_bytes(operand.type), plan.kernel->pointer_alignment);
    if (has_addresses && (address & (alignment - 1)) != 0) {
      return invalid_argument(message)
             << operand.name << " is misaligned; this kernel needs its address to be a multiple of "
             << alignment;
    }
    for (int earlier = 0; operand.is_output && earlier < i; ++earlier) {
      const size_t other_bytes = plan.operand_bytes[earlier].at(args.boxes);
      const auto other = reinterpret_cast<uintptr_t>(args.operands[earlier]);
      const bool overlap = has_addresses ? address < other + other_bytes && other < address + bytes
                                         : address == other;
      if (other_bytes == 0 || !overlap) continue;
      return invalid_argument(message)
             << operand.name << " overlaps " << operands.items[earlier].name
             << "; give each output a buffer of its own";
    }
  }
  const size_t needed = poolgen_plan_scratch_bytes(&plan, args.threads);
  const size_t given = args.scratch != nullptr ? args.scratch_bytes : 0;
  if (given >= needed) return POOLGEN_OK;
  return invalid_argument(message) << "the scratch has " << given << " bytes, but this run needs "
                                   << needed << "; size it with poolgen_plan_scratch_bytes";
}

}  // namespace

poolgen_status poolgen_plan_create(const poolgen_problem *problem,
                                   const poolgen_library *const *libraries, size_t library_count,
                                   const poolgen_plan_options *options, poolgen_plan **plan,
                                   poolgen_message *message) {
  if (plan == nullptr)
    return invalid_argument(message) << "plan is NULL; pass the handle's address";
  *plan = nullptr;
  if (problem == nullptr) return invalid_argument(message) << "problem is NULL";
  if (libraries == nullptr && library_count > 0)
    return invalid_argument(message) << "libraries is NULL";
  poolgen_plan_options chosen{};
  if (options != nullptr) {
    if (const poolgen_status status =
            read_struct(*options, "poolgen_plan_options", chosen, message))
      return status;
  }
  const auto target = static_cast<Target>(chosen.target);
  if (const char *cap = unknown_isa_cap(); cap != nullptr && !is_gpu(target)) {
    Failure failure(POOLGEN_UNSUPPORTED_CPU, message);
    (failure << "POOLGEN_MAX_ISA=").out().quote(cap);
    return failure
           << " names no instruction set; unset it, or use x86-avx2, x86-avx512 or arm-neon";
  }

  Owned<poolgen_plan> made = make_owned<poolgen_plan>();
  if (!made) return out_of_memory(message);
  made->problem = *problem;
  for (int i = 0; i < problem->operands.count; ++i)
    made->operand_bytes[i] = bytes_of(problem->operands.items[i]);
  made->traffic = traffic_of(*problem);

  const WantedKernel request{problem->line,        libraries,          library_count,
                             chosen.target,        chosen.kernel_name, poolgen_isas_of_cpu(),
                             poolgen_usable_isas()};
  TextWriter explanation(made->explanation);
  if (const poolgen_status status = choose_kernel(request, made->kernel, explanation, message))
    return status;
  if (is_gpu(target)) {
    if (const poolgen_status status = check_launches(*made, message)) return status;
    made->launcher = target == Target::cuda ? &cuda_launcher : &opencl_launcher;
    if (const poolgen_status status =
            made->launcher->load(*made->kernel, chosen, made->launcher_state, message))
      return status;
  }
  *plan = made.release();
  return POOLGEN_OK;
}

void poolgen_plan_destroy(poolgen_plan *plan) {
  if (plan == nullptr) return;
  if (plan->launcher != nullptr) plan->launcher->unload(plan->launcher_state);
  Destroy()(plan);
}

const poolgen_problem *poolgen_plan_problem(const poolgen_plan *plan) {
  return plan != nullptr ? &plan->problem : nullptr;
}

const poolgen_kernel *poolgen_plan_kernel(const poolgen_plan *plan) {
  return plan != nullptr ? plan->kernel : nullptr;
}

const char *poolgen_plan_explain(const poolgen_plan *plan) {
  return plan != nullptr ? plan->explanation.data() : "";
}

size_t poolgen_plan_scratch_bytes(const poolgen_plan *plan, int32_t threads) {
  if (plan == nullptr) return 0;
  const int32_t shares =
      plan->launcher != nullptr ? 1 : std::clamp(threads, 1, POOLGEN_MAX_THREADS);
  return scratch_offset(*plan->kernel, shares - 1) + plan->kernel->scratch_bytes;
}

poolgen_status poolgen_plan_run(const poolgen_plan *plan, const poolgen_run_args *args,
                                poolgen_message *message) {
  if (plan == nullptr || args == nullptr) {
    return invalid_argument(message) << (plan == nullptr ? "plan" : "args") << " is NULL";
  }
  poolgen_run_args run;
  if (const poolgen_status status = read_struct(*args, "poolgen_run_args", run, message))
    return status;
  if (!is_roi(plan->problem.problem.op.kind)) run.boxes = 0;
  if (const poolgen_status status = check_boxes(plan->problem.problem, run.boxes, message))
    return status;
  if (const poolgen_status status = check_operand_list(*plan, run, message)) return status;
  if (const poolgen_status status = check_buffers(*plan, run, message)) return status;
  return plan->launcher != nullptr ? plan->launcher->run(plan->launcher_state, *plan, run, message)
                                   : run_on_cpu(*plan, run, message);
}
