// The C API's plans: choosing a kernel, and loading it if it is a GPU's.
#include "runtime/plan/handles.h"
#include "runtime/plan/kernel_choice.h"
#include "runtime/system/float_mode.h"
#include "runtime/target.h"

using namespace poolgen::core;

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
  if (!is_gpu(target) && targets_under_cap(std::getenv("POOLGEN_MAX_ISA")) == 0) {
    Failure failure(POOLGEN_UNSUPPORTED_CPU, message);
    explain_unknown_cap(failure.out());
    return failure;
  }
  const DefaultFloatEnvironment environment;
  Owned<poolgen_plan> made = make_owned<poolgen_plan>();
  if (!made) return out_of_memory(message);
  const WantedKernel request{problem->problem, libraries,          library_count,
                             chosen.target,    chosen.kernel_name, chosen.least_match,
                             targets_of_cpu(), usable_targets()};
  TextWriter explanation(made->explanation);
  KernelFit fit;
  if (const poolgen_status status = choose_kernel(request, fit, explanation, message))
    return status;
  made->problem = *problem;
  made->kernel = fit.kernel;
  made->match = fit.match;
  made->has_open_batch = fit.compiled.open.batch;
  prepare_runs(made->problem, fit.compiled, fit.extents);
  if (is_gpu(target)) {
    if (const poolgen_status status = check_launches(*made, message)) return status;
    made->launcher = target == Target::cuda ? &cuda_launcher : &opencl_launcher;
    if (const poolgen_status status =
            made->launcher->load(*made->kernel, chosen, made->launcher_state, message))
      return status;
    made->cuda_device = made->launcher->device(made->launcher_state);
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

poolgen_match poolgen_plan_match(const poolgen_plan *plan) {
  return plan != nullptr ? plan->match : POOLGEN_MATCH_GENERIC;
}
